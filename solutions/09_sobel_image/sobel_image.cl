// A sampler says how to read an image: in which units, what lies beyond its edges, and whether
// to blend between pixels.
// TASK: declare a __constant sampler_t: coordinates in pixels, clamped to the edge, no blending
__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
// END

// The colour at (x, y), from 0 to 1. Beyond an edge it is that of the nearest pixel inside.
float3 colour_at(__read_only image2d_t picture, int x, int y) {
  // TASK: read the pixel with read_imagef, and return its R, G and B
  return read_imagef(picture, clamped, (int2)(x, y)).xyz;
  // GIVEN: return (float3)0.0f;
  // END
}

// One work-item for each pixel.
__kernel void sobel_image(__read_only image2d_t input, __write_only image2d_t output) {
  // TASK: find this work-item's x and y, and return if they lie outside the output
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= get_image_width(output) || y >= get_image_height(output)) {
    return;  // A sampler guards the reads. Nothing guards a write.
  }
  // END

  // TASK: read the eight neighbours, and weigh them into the gradients gx and gy
  const float3 top_left = colour_at(input, x - 1, y - 1);
  const float3 top = colour_at(input, x, y - 1);
  const float3 top_right = colour_at(input, x + 1, y - 1);
  const float3 left = colour_at(input, x - 1, y);
  const float3 right = colour_at(input, x + 1, y);
  const float3 bottom_left = colour_at(input, x - 1, y + 1);
  const float3 bottom = colour_at(input, x, y + 1);
  const float3 bottom_right = colour_at(input, x + 1, y + 1);

  const float3 gx = (top_right - top_left) + 2.0f * (right - left) + (bottom_right - bottom_left);
  const float3 gy = (bottom_left - top_left) + 2.0f * (bottom - top) + (bottom_right - top_right);
  // END

  // TASK: write the gradient's length as an opaque pixel with write_imagef
  const float3 strength = sqrt(gx * gx + gy * gy);
  write_imagef(output, (int2)(x, y), (float4)(strength, 1.0f));  // It rounds and saturates.
  // END
}
