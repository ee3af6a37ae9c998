// One work-item for every four values. The range is rounded up, and `count` can be any number.
__kernel void pow2_fast(__global const float* input, __global float* output, int count) {
  const int first = 4 * get_global_id(0);

  if (first + 4 <= count) {
    // TASK: square four values at once, with vload4 and vstore4
    const float4 values = vload4(0, input + first);
    vstore4(values * values, 0, output + first);
    // END
  } else {
    // TASK: square the tail one by one: the values from first to the end, if there are any
    for (int i = first; i < count; ++i) {
      output[i] = input[i] * input[i];
    }
    // END
  }
}
