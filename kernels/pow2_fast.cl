// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for every four values. The range is rounded up, and `count` can be any number.
__kernel void pow2_fast(__global const float* input, __global float* output, int count) {
  const int first = 4 * get_global_id(0);

  if (first + 4 <= count) {
    TODO("square four values at once, with vload4 and vstore4");  // about 2 lines
  } else {
    // This takes about 3 lines.
    TODO("square the tail one by one: the values from first to the end, if there are any");
  }
}
