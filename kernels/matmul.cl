// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// c = a × b, where a has m rows and k columns, and b has k rows and n columns.
// One work-item for each value of c, in work-groups of TILE × TILE. The host defines TILE.
__kernel void matmul(__global const float* restrict a, __global const float* restrict b,
                     __global float* restrict c, int m, int n, int k) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  float sum = 0.0f;

  // This takes about 14 lines.
  TODO("walk along k a tile at a time: load a tile of a and one of b, and add up their products");

  TODO("write the sum, unless this work-item lies outside c");  // about 3 lines
}
