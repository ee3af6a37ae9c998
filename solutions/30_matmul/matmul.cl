// c = a × b, where a has m rows and k columns, and b has k rows and n columns.
// One work-item for each value of c, in work-groups of TILE × TILE. The host defines TILE.
__kernel void matmul(__global const float* restrict a, __global const float* restrict b,
                     __global float* restrict c, int m, int n, int k) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  float sum = 0.0f;

  // TASK: walk along k a tile at a time: load a tile of a and one of b, and add up their products
  __local float a_tile[TILE][TILE];
  __local float b_tile[TILE][TILE];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  for (int start = 0; start < k; start += TILE) {
    // Beyond an edge a tile holds 0, which adds nothing.
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < TILE; ++i) {
      sum += a_tile[y][i] * b_tile[i][x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // All have used these tiles before any loads the next.
  }
  // END

  // TASK: write the sum, unless this work-item lies outside c
  if (row < m && column < n) {
    c[row * n + column] = sum;
  }
  // END
}
