// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// The host defines RADIUS, and the size of a tile of the output: TILE_WIDTH × TILE_HEIGHT.
// To work out a tile takes RADIUS more pixels on each of its sides: its halo.
#define FILTER_WIDTH (2 * RADIUS + 1)
#define HALO_WIDTH (TILE_WIDTH + 2 * RADIUS)
#define HALO_HEIGHT (TILE_HEIGHT + 2 * RADIUS)

#ifdef GPU  // One device's tile can be too large for the other even to compile.

// Beyond an edge, the pixel is the nearest one inside.
uint pixel_at(__global const uint* picture, int width, int height, int x, int y) {
  return picture[(uint)(clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1))];
}

// One work-group for each tile, and one work-item for every two of its columns. A group of fewer
// than TILE_WIDTH / 2 work-items takes a narrower tile.
__kernel void convolution_gpu(__global const uint* restrict input, __global uchar4* restrict output,
                              int width, int height, __constant float* filter) {
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  const int left = get_group_id(0) * 2 * items;
  const int top = get_group_id(1) * TILE_HEIGHT;
  __local uchar4 tile[HALO_HEIGHT][HALO_WIDTH];

  // This takes about 14 lines.
  TODO("GPU: fill tile[j][i] with pixel (left - RADIUS + i, top - RADIUS + j), and wait for it");

  const int x = left + 2 * item;
  if (x >= width) {
    return;  // Only now: a spare work-item has its share to load, and the barrier to reach.
  }
  float3 sums[2][TILE_HEIGHT] = {{(float3)0.0f}};  // For pixel (x + c, top + k), at [c][k].

  // This takes about 23 lines.
  TODO("GPU: for each column of the filter, convert a column of the tile and add it to the sums");

#pragma unroll
  for (int k = 0; k < TILE_HEIGHT; ++k) {
#pragma unroll
    for (int c = 0; c < 2; ++c) {
      const uchar alpha = tile[k + RADIUS][2 * item + c + RADIUS].w;
      const uchar4 pixel = (uchar4)(convert_uchar3_sat_rte(sums[c][k]), alpha);
      if (x + c < width && top + k < height) {
        output[(uint)((top + k) * width + x + c)] = pixel;
      }
    }
  }
}

#else

// The CPU keeps each channel in a plane of its own, so that a float8 is one channel of 8 pixels.
// Channel c is bits 8 * c to 8 * c + 7 of a pixel, on a little-endian device.
typedef float Plane[HALO_HEIGHT][HALO_WIDTH];

// Fills planes[c][j][i] with channel c of pixel (left - RADIUS + i, top - RADIUS + j).
void load_planes(Plane planes[3], __global const uint* input, int width, int height, int left,
                 int top) {
  // Columns `first` to `end` - 1 lie inside the picture, so the loop over them needs no clamp.
  const int first = max(RADIUS - left, 0);
  const int end = min(RADIUS - left + width, HALO_WIDTH);
  for (int j = 0; j < HALO_HEIGHT; ++j) {
    // This takes about 15 lines.
    TODO("CPU: unpack row j's pixels from first to end, then repeat the outer two to either side");
  }
}

// Filters the block of 8 × 4 pixels at (x, y) in the tile, into its place in `colours`.
void filter_block(uint colours[TILE_HEIGHT][TILE_WIDTH], Plane planes[3], __constant float* filter,
                  int x, int y) {
  float8 sums[3][4] = {{(float8)0.0f}};  // For channel c of row y + k, at [c][k].

  // This takes about 12 lines.
  TODO("CPU: add every weight's share to the twelve sums, with vload8 from the planes");

#pragma unroll
  for (int k = 0; k < 4; ++k) {
    int8 pixels = (int8)0;
#pragma unroll
    for (int c = 0; c < 3; ++c) {
      pixels |= convert_int8(clamp(sums[c][k], 0.0f, 255.0f) + 0.5f) << 8 * c;
    }
    vstore8(as_uint8(pixels), 0, &colours[y + k][x]);
  }
}

// One work-item for each tile, which is a whole number of blocks. The hint says that the kernel has
// its own vectors, so that a compiler does not try to make more out of neighbouring work-items.
__attribute__((vec_type_hint(float8)))
__kernel void convolution_cpu(__global const uint* restrict input, __global uint* restrict output,
                              int width, int height, __constant float* filter) {
  const int left = get_global_id(0) * TILE_WIDTH;
  const int top = get_global_id(1) * TILE_HEIGHT;
  const int columns = min(TILE_WIDTH, width - left);
  const int rows = min(TILE_HEIGHT, height - top);

  Plane planes[3];
  load_planes(planes, input, width, height, left, top);

  uint colours[TILE_HEIGHT][TILE_WIDTH];
  for (int y = 0; y < rows; y += 4) {
    for (int x = 0; x < columns; x += 8) {
      filter_block(colours, planes, filter, x, y);
    }
  }

  for (int y = 0; y < rows; ++y) {
    const int start = (top + y) * width + left;
    for (int x = 0; x < columns; ++x) {
      output[start + x] = colours[y][x] | (input[start + x] & 0xff000000);  // With its own alpha.
    }
  }
}

#endif
