// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for each pixel. The filter has 2 * radius + 1 rows of as many weights.
// All work-items read the same weight at the same time, which is what __constant is fast at.
__kernel void convolution(__global const uchar4* input, __global uchar4* output, int width,
                          int height, __constant float* filter, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  // This takes about 10 lines.
  TODO("sum weight * colour over the filter's square, clamping at the picture's edges");

  TODO("write the sum, rounded and saturated, with this pixel's own alpha");  // about 2 lines
}
