// One work-item for each column of the ROI, which is width × height. Each sum needs the one above
// it, so a column is a loop. Steps and the offset count floats, not bytes.
__kernel void columnsum(__global const float* input, int input_step, int input_offset,
                        __global float* output, int output_step, int width, int height) {
  // TASK: find this work-item's column, and return if it lies outside the ROI
  const int x = get_global_id(0);
  if (x >= width) {
    return;
  }
  // END

  // TASK: walk down the column, and write the sum so far in every row
  float sum = 0.0f;
  for (int y = 0; y < height; ++y) {
    sum += input[input_offset + y * input_step + x];
    output[y * output_step + x] = sum;
  }
  // END
}
