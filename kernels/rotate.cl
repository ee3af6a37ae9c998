// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// The pixel at (x, y), or transparent black outside the picture.
float4 pixel_or_clear(__global const uchar4* picture, int2 size, int x, int y) {
  TODO("return the pixel as a float4, or zeros if (x, y) lies outside");  // about 4 lines
  return (float4)0.0f;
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
  TODO("work out the point of the input that lands on (x, y)");  // about 3 lines

  // This takes about 9 lines.
  TODO("blend the four pixels around that point, and write the result rounded to nearest");
}
