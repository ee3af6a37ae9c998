// c = a × b, where a has m rows and k columns, and b has k rows and n columns. The host pads n and
// k with zeros, so that neither kernel meets a part of a vector. It defines the size of a
// work-group's tile of c, TILE_ROWS × TILE_COLUMNS, and DEPTH: how far one step goes along k.

#ifdef GPU  // One device's tile can be too large for the other even to compile.

// A work-group is ITEMS_X × ITEMS_Y. Each work-item sums a block of ROWS × VECTORS float4s.
#define ITEMS (ITEMS_X * ITEMS_Y)
#define ROWS (TILE_ROWS / ITEMS_Y)
#define VECTORS (TILE_COLUMNS / 4 / ITEMS_X)

// What a step needs of a and b. `a` is turned, so that a float4 holds four rows of one column.
typedef struct {
  float4 a[DEPTH][TILE_ROWS / 4 + 1];  // The spare one spreads a column over the banks.
  float4 b[DEPTH][TILE_COLUMNS / 4];
} Slabs;

// One work-item's share of that, on its way from global to local memory.
#define A_SHARE (TILE_ROWS * DEPTH / 4 / ITEMS)
#define B_SHARE (TILE_COLUMNS * DEPTH / 4 / ITEMS)
typedef struct {
  float4 a[A_SHARE];
  float4 b[B_SHARE];
} Share;

// Past an edge it repeats the last row or column, whose sums are never written.
Share fetch(__global const float4* restrict a, __global const float4* restrict b, int m, int n,
            int k, int start) {
  const int item = get_local_id(1) * ITEMS_X + get_local_id(0);
  Share share;
#pragma unroll
  for (int s = 0; s < A_SHARE; ++s) {
    const int i = s * ITEMS + item;
    const int row = min((int)get_group_id(1) * TILE_ROWS + i / (DEPTH / 4), m - 1);
    share.a[s] = a[row * (k / 4) + i % (DEPTH / 4) + start / 4];
  }
#pragma unroll
  for (int s = 0; s < B_SHARE; ++s) {
    const int i = s * ITEMS + item;
    const int across = TILE_COLUMNS / 4;
    const int column = min((int)get_group_id(0) * across + i % across, n / 4 - 1);
    share.b[s] = b[(start + i / across) * (n / 4) + column];
  }
  return share;
}

void put(Share share, __local Slabs* slabs) {
  const int item = get_local_id(1) * ITEMS_X + get_local_id(0);
#pragma unroll
  for (int s = 0; s < A_SHARE; ++s) {
    const int i = s * ITEMS + item;
    const int row = i / (DEPTH / 4);
    const int depth = i % (DEPTH / 4) * 4;
    ((__local float*)slabs->a[depth + 0])[row] = share.a[s].x;
    ((__local float*)slabs->a[depth + 1])[row] = share.a[s].y;
    ((__local float*)slabs->a[depth + 2])[row] = share.a[s].z;
    ((__local float*)slabs->a[depth + 3])[row] = share.a[s].w;
  }
#pragma unroll
  for (int s = 0; s < B_SHARE; ++s) {
    const int i = s * ITEMS + item;
    slabs->b[i / (TILE_COLUMNS / 4)][i % (TILE_COLUMNS / 4)] = share.b[s];
  }
}

// sums[r][v] belongs to the tile's row y * ROWS + r, and to its float4 number v * ITEMS_X + x.
void multiply(float4 sums[ROWS][VECTORS], __local const Slabs* slabs) {
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  // TASK: GPU: at each depth, add this work-item's column of a times its row of b to the sums
#pragma unroll
  for (int depth = 0; depth < DEPTH; ++depth) {
    float4 b_row[VECTORS];
#pragma unroll
    for (int v = 0; v < VECTORS; ++v) {
      b_row[v] = slabs->b[depth][v * ITEMS_X + x];
    }
#pragma unroll
    for (int r = 0; r < ROWS; r += 4) {
      const float4 a_column = slabs->a[depth][(y * ROWS + r) / 4];
#pragma unroll
      for (int v = 0; v < VECTORS; ++v) {
        sums[r + 0][v] += a_column.x * b_row[v];
        sums[r + 1][v] += a_column.y * b_row[v];
        sums[r + 2][v] += a_column.z * b_row[v];
        sums[r + 3][v] += a_column.w * b_row[v];
      }
    }
  }
  // END
}

__attribute__((reqd_work_group_size(ITEMS_X, ITEMS_Y, 1)))
__kernel void matmul_gpu(__global const float4* restrict a, __global const float4* restrict b,
                         __global float4* restrict c, int m, int n, int k) {
  __local Slabs slabs[2];
  float4 sums[ROWS][VECTORS] = {{(float4)0.0f}};

  // TASK: GPU: step along k, and fetch the next step's share while this one is multiplied
  Share share = fetch(a, b, m, n, k, 0);
  for (int start = 0; start < k; start += DEPTH) {
    __local Slabs* current = &slabs[start / DEPTH % 2];  // Others may still be reading the other.
    put(share, current);
    barrier(CLK_LOCAL_MEM_FENCE);
    share = fetch(a, b, m, n, k, min(start + DEPTH, k - DEPTH));
    multiply(sums, current);
  }
  // END

#pragma unroll
  for (int r = 0; r < ROWS; ++r) {
#pragma unroll
    for (int v = 0; v < VECTORS; ++v) {
      const int row = get_group_id(1) * TILE_ROWS + get_local_id(1) * ROWS + r;
      const int column = get_group_id(0) * TILE_COLUMNS / 4 + v * ITEMS_X + get_local_id(0);
      if (row < m && column < n / 4) {
        c[row * (n / 4) + column] = sums[r][v];
      }
    }
  }
}

#else

// The host defines LANES. A block is ROWS × 2 vectors: as many sums as the registers hold.
#if LANES == 16
typedef float16 Vector;
#define ROWS 12
#else
typedef float8 Vector;
#define ROWS 6
#endif
#define PANELS (TILE_COLUMNS / LANES / 2)  // A panel is as wide as a block.

// Adds `depth` columns of a strip of a, times as many rows of a panel of b, to the sums. Only when
// it is inlined do they stay in registers.
__attribute__((always_inline))
void multiply(Vector sums[ROWS][2], float strip[ROWS][DEPTH], Vector panel[DEPTH][2], int depth) {
  // TASK: CPU: at each depth, add every row's value times the panel's two vectors to its sums
#pragma unroll 4
  for (int i = 0; i < depth; ++i) {
#pragma unroll
    for (int r = 0; r < ROWS; ++r) {
      sums[r][0] += strip[r][i] * panel[i][0];
      sums[r][1] += strip[r][i] * panel[i][1];
    }
  }
  // END
}

// One work-item for each tile. The hint says that the kernel has its own vectors.
__attribute__((vec_type_hint(Vector)))
__kernel void matmul_cpu(__global const float* restrict a, __global const Vector* restrict b,
                         __global Vector* restrict c, int m, int n, int k) {
  const int step = n / LANES;  // From one row of b or c to the next, in vectors.
  const int left = get_global_id(0) * 2 * PANELS;
  const int top = get_global_id(1) * TILE_ROWS;
  const int bottom = min(top + TILE_ROWS, m);
  const int panel_count = min(PANELS, (step - left) / 2);
  Vector panels[PANELS][DEPTH][2];  // For the second cache,
  float strip[ROWS][DEPTH];         // and for the first.

  for (int start = 0; start < k; start += DEPTH) {
    const int depth = min(DEPTH, k - start);
    // TASK: CPU: copy rows start to start + depth - 1 of the tile's columns of b into the panels
    for (int i = 0; i < depth; ++i) {
      for (int v = 0; v < 2 * panel_count; ++v) {
        panels[v / 2][i][v % 2] = b[(start + i) * step + left + v];
      }
    }
    // END

    for (int row = top; row < bottom; row += ROWS) {
      for (int r = 0; r < ROWS; ++r) {
        for (int i = 0; i < depth; i += 8) {
          vstore8(vload8(0, &a[min(row + r, m - 1) * k + start + i]), 0, &strip[r][i]);
        }
      }
      for (int p = 0; p < panel_count; ++p) {
        Vector sums[ROWS][2] = {{(Vector)0.0f}};
        multiply(sums, strip, panels[p], depth);
#pragma unroll
        for (int r = 0; r < ROWS; ++r) {
          if (row + r < bottom) {
            __global Vector* block = &c[(row + r) * step + left + 2 * p];
            block[0] = start == 0 ? sums[r][0] : block[0] + sums[r][0];
            block[1] = start == 0 ? sums[r][1] : block[1] + sums[r][1];
          }
        }
      }
    }
  }
}

#endif
