// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

TODO("declare a sampler that gives transparent black outside an image");  // about 2 lines

// What a layer with its top-left corner at `corner` puts on `pixel`, as premultiplied colour.
float4 layer_at(__read_only image2d_t layer, int2 corner, int2 pixel) {
  TODO("read the layer at pixel - corner, and multiply R, G and B by alpha");  // about 3 lines
  return (float4)0.0f;
}

// Premultiplied, colour and alpha follow the same rule.
float4 over(float4 top, float4 bottom) {
  TODO("return the top, plus as much of the bottom as shows through it");  // about 1 line
  return (float4)0.0f;
}

// One work-item for each output pixel.
__kernel void merge(__read_only image2d_t base, __read_only image2d_t a, __read_only image2d_t b,
                    __write_only image2d_t output, int2 a_corner, int2 b_corner) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= get_image_dim(output))) {
    return;
  }

  TODO("lay a over base, and b over that");  // about 3 lines

  TODO("divide the colour by alpha again, unless that is 0, and write the pixel");  // about 2 lines
}
