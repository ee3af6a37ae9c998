// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for each column of the ROI, which is width × height. Each sum needs the one above
// it, so a column is a loop. Steps and the offset count floats, not bytes.
__kernel void columnsum(__global const float* input, int input_step, int input_offset,
                        __global float* output, int output_step, int width, int height) {
  TODO("find this work-item's column, and return if it lies outside the ROI");  // about 4 lines

  TODO("walk down the column, and write the sum so far in every row");  // about 5 lines
}
