// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// GEMM with register blocking: c = a × b, where a is m × k, b is k × n and c is m × n.
//
//                                 b                      A work-group computes one tile of c.
//                                 +---+--------+---+     Each iteration of its main loop adds
//                       row start |   +--------+   |     A × B to the tile. A is DEPTH columns
//                                 |   |   B    |   | k   of a, and B is DEPTH rows of b, both
//                                 |   +--------+   |     from `start` on.
//                column start     +---+--------+---+
//            a   v                c                      The tile is cut into blocks, whose sums
//            +------------+       +----------------+     stay in registers. Column i of A and
//            +---+---+----+       |   +--------+   |     row i of B add one outer product to
//  TILE_ROWS |   | A |    |       |   |  tile  |   | m   each block.
//            +---+---+----+       |   +--------+   |
//            +------------+       +----------------+
//                DEPTH               TILE_COLUMNS
//
// The host defines the three sizes in capitals. It pads n and k with zeros, so that neither kernel
// meets a part of a vector. The numbers in comments are the usual values: in code, use the names.

#ifdef GPU  // One device's tile can be too large for the other even to compile.

// A work-group of ITEMS_X × ITEMS_Y (16 × 16) has a tile of 128 × 128, and DEPTH is 16.
// Work-item (x, y) has this block of the tile, in which each sums[r][v] is a float4:
//
//                            float4 number x       float4 number ITEMS_X + x
//                          +----+------------+--------+------------+----+
//   row y * BLOCK_ROWS + 0 |    | sums[0][0] |  ....  | sums[0][1] |    |
//   row y * BLOCK_ROWS + r |    | sums[r][0] |  ....  | sums[r][1] |    |
//                          +----+------------+--------+------------+----+
#define WIDTH 4                                         // The floats in a float4.
#define BLOCK_ROWS (TILE_ROWS / ITEMS_Y)                // 8
#define BLOCK_VECTORS (TILE_COLUMNS / WIDTH / ITEMS_X)  // 2

// The tiles A and B of one iteration. A is transposed, so that both have i as their first index:
//   a[i][j] holds rows    WIDTH * j to WIDTH * j + 3 of A's column i,
//   b[i][j] holds columns WIDTH * j to WIDTH * j + 3 of B's row i.
#define PADDING 1  // An unused float4 in each row, for fewer bank conflicts when A is stored.
typedef struct {
  float4 a[DEPTH][TILE_ROWS / WIDTH + PADDING];
  float4 b[DEPTH][TILE_COLUMNS / WIDTH];
} Tiles;

// One work-item's part of A and B, in registers on its way from global to local memory.
#define ITEMS (ITEMS_X * ITEMS_Y)
#define A_LOADS (TILE_ROWS * DEPTH / WIDTH / ITEMS)     // 2
#define B_LOADS (TILE_COLUMNS * DEPTH / WIDTH / ITEMS)  // 2
typedef struct {
  float4 a[A_LOADS];
  float4 b[B_LOADS];
} Fragment;

// These three are at the bottom of the file. None of them holds a barrier.
// Loads this work-item's fragment of the tiles at `start`, which must be at most k - DEPTH.
Fragment load_fragment(__global const float4* restrict a, __global const float4* restrict b, int m,
                       int n, int k, int start);
// Stores it in local memory. When every work-item has done so, the tiles are complete.
void store_fragment(Fragment fragment, __local Tiles* tiles);
// Writes this work-item's block to c.
void write_block(float4 sums[BLOCK_ROWS][BLOCK_VECTORS], __global float4* restrict c, int m, int n);

// Adds this work-item's block of A × B to its sums.
void multiply(float4 sums[BLOCK_ROWS][BLOCK_VECTORS], __local const Tiles* tiles) {
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  // This takes about 19 lines.
  TODO("GPU: for each i below DEPTH, add the outer product of A's column i and B's row i");
}

__attribute__((reqd_work_group_size(ITEMS_X, ITEMS_Y, 1)))
__kernel void matmul_gpu(__global const float4* restrict a, __global const float4* restrict b,
                         __global float4* restrict c, int m, int n, int k) {
  __local Tiles buffers[2];  // Two, for double buffering.
  float4 sums[BLOCK_ROWS][BLOCK_VECTORS] = {{(float4)0.0f}};

  // This takes about 8 lines.
  TODO("GPU: the main loop along k: bring each pair of tiles to local memory, and multiply it");

  write_block(sums, c, m, n);
}

#else  // The CPU kernel.

// One work-item has a whole tile of 1032 × 512, and DEPTH is 128. It computes one block after
// another, each from a strip of A, as high as a block, and a panel of B, as wide as one.
// The host defines LANES, the floats in a SIMD register. A block takes most of those registers.
#if LANES == 16
typedef float16 Vector;
#define BLOCK_ROWS 12
#else
typedef float8 Vector;
#define BLOCK_ROWS 6
#endif
#define BLOCK_VECTORS 2
#define PANELS (TILE_COLUMNS / LANES / BLOCK_VECTORS)  // In a whole tile.

// The sums stay in registers only if the functions that take them are inlined.
#define INLINE __attribute__((always_inline))

// These two are at the bottom of the file.
// Packs a strip: strip[r][i] becomes a's value in row `row + r` and column `start + i`.
INLINE void pack_strip(float strip[BLOCK_ROWS][DEPTH], __global const float* restrict a, int m,
                       int k, int row, int start, int depth);
// Adds the sums to the block of c at `row` and vector `column`. The first ones overwrite it.
INLINE void add_block(Vector sums[BLOCK_ROWS][BLOCK_VECTORS], __global Vector* restrict c,
                      int pitch, int row, int bottom, int column, bool is_first);

// The micro-kernel: adds `depth` columns of a strip, times as many rows of a panel, to the sums.
INLINE void multiply(Vector sums[BLOCK_ROWS][BLOCK_VECTORS], float strip[BLOCK_ROWS][DEPTH],
                     Vector panel[DEPTH][BLOCK_VECTORS], int depth) {
  // This takes about 8 lines.
  TODO("CPU: for each i below depth, add the outer product of strip column i and panel row i");
}

// The hint says that the kernel has its own vectors. Columns of b and c are counted in vectors.
__attribute__((vec_type_hint(Vector)))
__kernel void matmul_cpu(__global const float* restrict a, __global const Vector* restrict b,
                         __global Vector* restrict c, int m, int n, int k) {
  const int pitch = n / LANES;                                 // From a row of b or c to the next.
  const int left = get_global_id(0) * BLOCK_VECTORS * PANELS;  // The tile's first column.
  const int top = get_global_id(1) * TILE_ROWS;
  const int bottom = min(top + TILE_ROWS, m);
  const int panel_count = min(PANELS, (pitch - left) / BLOCK_VECTORS);  // Fewer at the right edge.
  Vector panels[PANELS][DEPTH][BLOCK_VECTORS];  // These stay in the L2 cache,
  float strip[BLOCK_ROWS][DEPTH];               // and this in the L1 cache.

  for (int start = 0; start < k; start += DEPTH) {
    const int depth = min(DEPTH, k - start);
    // This takes about 7 lines.
    TODO("CPU: pack rows start to start + depth - 1 of the tile's columns of b into the panels");

    for (int row = top; row < bottom; row += BLOCK_ROWS) {
      pack_strip(strip, a, m, k, row, start, depth);
      for (int p = 0; p < panel_count; ++p) {
        Vector sums[BLOCK_ROWS][BLOCK_VECTORS] = {{(Vector)0.0f}};
        multiply(sums, strip, panels[p], depth);
        add_block(sums, c, pitch, row, bottom, left + BLOCK_VECTORS * p, start == 0);
      }
    }
  }
}

#endif

// =================================================================================================
// You need not read or change anything below. It moves data, and takes care of the matrices' edges.
// =================================================================================================

#ifdef GPU

#define A_ROW_VECTORS (DEPTH / WIDTH)         // The float4s in a row of A,
#define B_ROW_VECTORS (TILE_COLUMNS / WIDTH)  // and in a row of B.

// A tile's float4s are numbered row by row. Neighbouring work-items take neighbouring numbers, so
// the loads are coalesced. Past an edge the last row or column is repeated: its sums are not used.
Fragment load_fragment(__global const float4* restrict a, __global const float4* restrict b, int m,
                       int n, int k, int start) {
  const int item = get_local_id(1) * ITEMS_X + get_local_id(0);
  Fragment fragment;
#pragma unroll
  for (int load = 0; load < A_LOADS; ++load) {
    const int number = load * ITEMS + item;
    const int row = min((int)get_group_id(1) * TILE_ROWS + number / A_ROW_VECTORS, m - 1);
    fragment.a[load] = a[row * (k / WIDTH) + number % A_ROW_VECTORS + start / WIDTH];
  }
#pragma unroll
  for (int load = 0; load < B_LOADS; ++load) {
    const int number = load * ITEMS + item;
    const int column =
        min((int)get_group_id(0) * B_ROW_VECTORS + number % B_ROW_VECTORS, n / WIDTH - 1);
    fragment.b[load] = b[(start + number / B_ROW_VECTORS) * (n / WIDTH) + column];
  }
  return fragment;
}

// Writes the tile of a transposed, one float at a time, and the tile of b as it is.
void store_fragment(Fragment fragment, __local Tiles* tiles) {
  const int item = get_local_id(1) * ITEMS_X + get_local_id(0);
#pragma unroll
  for (int load = 0; load < A_LOADS; ++load) {
    const int number = load * ITEMS + item;
    const int row = number / A_ROW_VECTORS;
    const int column = number % A_ROW_VECTORS * WIDTH;
    ((__local float*)tiles->a[column + 0])[row] = fragment.a[load].x;
    ((__local float*)tiles->a[column + 1])[row] = fragment.a[load].y;
    ((__local float*)tiles->a[column + 2])[row] = fragment.a[load].z;
    ((__local float*)tiles->a[column + 3])[row] = fragment.a[load].w;
  }
#pragma unroll
  for (int load = 0; load < B_LOADS; ++load) {
    const int number = load * ITEMS + item;
    tiles->b[number / B_ROW_VECTORS][number % B_ROW_VECTORS] = fragment.b[load];
  }
}

void write_block(float4 sums[BLOCK_ROWS][BLOCK_VECTORS], __global float4* restrict c, int m,
                 int n) {
#pragma unroll
  for (int r = 0; r < BLOCK_ROWS; ++r) {
#pragma unroll
    for (int v = 0; v < BLOCK_VECTORS; ++v) {
      const int row = get_group_id(1) * TILE_ROWS + get_local_id(1) * BLOCK_ROWS + r;
      const int column = get_group_id(0) * TILE_COLUMNS / WIDTH + v * ITEMS_X + get_local_id(0);
      if (row < m && column < n / WIDTH) {
        c[row * (n / WIDTH) + column] = sums[r][v];
      }
    }
  }
}

#else

#define COPY_WIDTH 8  // The floats of a vload8. The host pads k to a multiple of it.

// All rows advance together, so that their cache misses overlap. Past the bottom of a the last row
// is repeated: its sums are not used.
INLINE void pack_strip(float strip[BLOCK_ROWS][DEPTH], __global const float* restrict a, int m,
                       int k, int row, int start, int depth) {
  for (int i = 0; i < depth; i += COPY_WIDTH) {
#pragma unroll
    for (int r = 0; r < BLOCK_ROWS; ++r) {
      vstore8(vload8(0, &a[min(row + r, m - 1) * k + start + i]), 0, &strip[r][i]);
    }
  }
}

INLINE void add_block(Vector sums[BLOCK_ROWS][BLOCK_VECTORS], __global Vector* restrict c,
                      int pitch, int row, int bottom, int column, bool is_first) {
#pragma unroll
  for (int r = 0; r < BLOCK_ROWS; ++r) {
    if (row + r < bottom) {
      __global Vector* block = &c[(row + r) * pitch + column];
      block[0] = is_first ? sums[r][0] : block[0] + sums[r][0];
      block[1] = is_first ? sums[r][1] : block[1] + sums[r][1];
    }
  }
}

#endif
