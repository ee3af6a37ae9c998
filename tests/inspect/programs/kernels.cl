#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define KERNEL(name) __kernel void name(__global const float* in, __global float* out, int side)

KERNEL(square_without_second_barrier) {
  __local float a[16][16], b[16][16];
  const int i = get_local_id(1), j = get_local_id(0);
  float sum = 0;
  for (int start = 0; start < side; start += 16) {
    a[i][j] = in[Y * side + start + j];
    b[i][j] = in[(start + i) * side + X];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += a[i][k] * b[k][j];
  }
  out[Y * side + X] = sum;
}

KERNEL(long_and_right) {
  __local float shared[256];
  const int item = 16 * get_local_id(1) + get_local_id(0);
  float sum = 0;
  for (int round = 0; round < 200000; ++round) {
    shared[item] = in[Y * side + X];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item % 2 == 0) sum += shared[255 - item];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[Y * side + X] = sum;
}

KERNEL(own_index) {
  if (X < side && Y < side) out[Y * side + X] = Y * side + X;
}

KERNEL(scatter) {
  if (X < side && Y < side) out[(int)in[Y * side + X]] = X;
}

KERNEL(reads_a_row_too_far) {
  if (X < side && Y < side) out[Y * side + X] = in[(Y + 1) * side + X];
}
