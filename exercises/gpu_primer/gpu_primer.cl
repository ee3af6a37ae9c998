// One kernel for each experiment. The host defines N, the number that an experiment varies.

// Neighbouring work-items read values that lie N apart.
__kernel void sectors(__global const float* input, __global float* output) {
  const uint i = get_global_id(0);
  const uint count = get_global_size(0);
  output[i] = input[i * N % count];
}

// Half of the work-items have work to do: N of them, then N without, and so on.
__kernel void divergence(__global const float* input, __global float* output) {
  const uint i = get_global_id(0);
  float x = input[i];
  if (i / N % 2 == 0) {
    for (int step = 0; step < 400; ++step) {
      x = x * x + 0.1f;
    }
  }
  output[i] = x;
}

// Neighbouring work-items read words of local memory that lie N apart.
__kernel void banks(__global const float* input, __global float* output) {
  const uint place = get_local_id(0);
  __local float table[1024];
  for (uint k = place; k < 1024; k += get_local_size(0)) {
    table[k] = k;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  float sum = input[get_global_id(0)];
  for (uint k = 0; k < 16; ++k) {
    sum += table[(place * N + 5 * k) % 1024];
  }
  output[get_global_id(0)] = sum;
}

// Each work-group reverses its values, in an array that takes up N KB of local memory.
__kernel void occupancy(__global const float* input, __global float* output) {
  const uint place = get_local_id(0);
  __local float values[(N < 32 ? N : 32) * 256];  // The other experiments take a larger N.
  values[place] = input[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  output[get_global_id(0)] = values[get_local_size(0) - 1 - place];
}

// N multiplications and N additions for every 8 bytes moved.
__kernel void roofline(__global const float* input, __global float* output) {
  float x = input[get_global_id(0)];
  for (int step = 0; step < N; ++step) {
    x = x * x + 0.1f;
  }
  output[get_global_id(0)] = x;
}
