// The pixel at (x, y), or transparent black outside the picture.
float4 pixel_or_clear(__global const uchar4* picture, int2 size, int x, int y) {
  // TASK: return the pixel as a float4, or zeros if (x, y) lies outside
  if (x < 0 || y < 0 || x >= size.x || y >= size.y) {
    return (float4)0.0f;
  }
  return convert_float4(picture[y * size.x + x]);
  // GIVEN: return (float4)0.0f;
  // END
}

// One work-item for each output pixel. Sizes are (width, height), and turn is (cos, sin).
// OpenCL C has a built-in function called rotate, so the kernel needs another name.
__kernel void rotate_picture(__global const uchar4* input, __global uchar4* output, int2 input_size,
                             int2 output_size, float2 turn) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= output_size.x || y >= output_size.y) {
    return;
  }

  // Asking where each output pixel comes from fills every one of them exactly once.
  // TASK: work out the point of the input that lands on (x, y)
  const float2 d = (float2)(x, y) - 0.5f * convert_float2(output_size - 1);
  const float2 turned = (float2)(d.x * turn.x - d.y * turn.y, d.x * turn.y + d.y * turn.x);
  const float2 source = 0.5f * convert_float2(input_size - 1) + turned;
  // END

  // TASK: blend the four pixels around that point, and write the result rounded to nearest
  const int2 corner = convert_int2(floor(source));  // A plain cast would round -0.5 up to 0.
  const float2 fraction = source - floor(source);
  const float4 top_left = pixel_or_clear(input, input_size, corner.x, corner.y);
  const float4 top_right = pixel_or_clear(input, input_size, corner.x + 1, corner.y);
  const float4 bottom_left = pixel_or_clear(input, input_size, corner.x, corner.y + 1);
  const float4 bottom_right = pixel_or_clear(input, input_size, corner.x + 1, corner.y + 1);
  const float4 top = mix(top_left, top_right, fraction.x);
  const float4 bottom = mix(bottom_left, bottom_right, fraction.x);
  output[y * output_size.x + x] = convert_uchar4_sat_rte(mix(top, bottom, fraction.y));
  // END
}
