// One work-item for each pixel. The filter has 2 * radius + 1 rows of as many weights.
// All work-items read the same weight at the same time, which is what __constant is fast at.
__kernel void convolution(__global const uchar4* input, __global uchar4* output, int width,
                          int height, __constant float* filter, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  // TASK: sum weight * colour over the filter's square, clamping at the picture's edges
  const int filter_width = 2 * radius + 1;
  float3 sum = (float3)0.0f;
  for (int j = -radius; j <= radius; ++j) {
    const int source_y = clamp(y + j, 0, height - 1);
    for (int i = -radius; i <= radius; ++i) {
      const int source_x = clamp(x + i, 0, width - 1);
      const float weight = filter[(radius + j) * filter_width + (radius + i)];
      sum += weight * convert_float3(input[source_y * width + source_x].xyz);
    }
  }
  // END

  // TASK: write the sum, rounded and saturated, with this pixel's own alpha
  const uchar alpha = input[y * width + x].w;
  output[y * width + x] = (uchar4)(convert_uchar3_sat_rte(sum), alpha);
  // END
}
