// The device runs this function once for each work-item. The host launches exactly one work-item
// for each value, so every id is a valid index.
__kernel void pow2(__global const float* input, __global float* output) {
  const size_t i = get_global_id(0);
  output[i] = input[i] * input[i];
}
