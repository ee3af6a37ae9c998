// TASK: declare a sampler that gives transparent black outside an image
// CLK_ADDRESS_CLAMP reads the border colour outside an image: (0, 0, 0, 0) if it has alpha.
__constant sampler_t clear_outside =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
// END

// What a layer with its top-left corner at `corner` puts on `pixel`, as premultiplied colour.
float4 layer_at(__read_only image2d_t layer, int2 corner, int2 pixel) {
  // TASK: read the layer at pixel - corner, and multiply R, G and B by alpha
  const int2 inside = sub_sat(pixel, corner);  // A plain minus could overflow.
  const float4 straight = read_imagef(layer, clear_outside, inside);
  return (float4)(straight.xyz * straight.w, straight.w);
  // GIVEN: return (float4)0.0f;
  // END
}

// Premultiplied, colour and alpha follow the same rule.
float4 over(float4 top, float4 bottom) {
  // TASK: return the top, plus as much of the bottom as shows through it
  return top + bottom * (1.0f - top.w);
  // GIVEN: return (float4)0.0f;
  // END
}

// One work-item for each output pixel.
__kernel void merge(__read_only image2d_t base, __read_only image2d_t a, __read_only image2d_t b,
                    __write_only image2d_t output, int2 a_corner, int2 b_corner) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= get_image_dim(output))) {
    return;
  }

  // TASK: lay a over base, and b over that
  float4 merged = layer_at(base, (int2)0, pixel);
  merged = over(layer_at(a, a_corner, pixel), merged);
  merged = over(layer_at(b, b_corner, pixel), merged);
  // END

  // TASK: divide the colour by alpha again, unless that is 0, and write the pixel
  const float3 straight = merged.w > 0.0f ? merged.xyz / merged.w : (float3)0.0f;
  write_imagef(output, pixel, (float4)(straight, merged.w));
  // END
}
