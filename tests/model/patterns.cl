// AccessType patterns, one a kernel. Every buffer holds seeded random bits.
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))
#define X ID
#define Y ((int)get_global_id(1))
#define WIDTH ((int)get_global_size(0))
#define BUFFERS(type) __global const type *in, __global type *out
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)

// Global memory.

#define STRIDED(type)                                               \
  __kernel void gather_##type(BUFFERS(type), int step, int first) { \
    out[ID] = in[ID * step + first];                                \
  }                                                                 \
  __kernel void scatter_##type(BUFFERS(type), int step, int first) { out[ID * step + first] = in[ID]; }
STRIDED(uchar)
STRIDED(ushort)
STRIDED(uint)
STRIDED(uint2)
STRIDED(uint3)
STRIDED(uint4)
STRIDED(uint8)

#define VLOAD(type, n)                                      \
  __kernel void vload_##type##n(BUFFERS(type), int first) { \
    vstore##n(vload##n(ID, in + first), ID, out);           \
  }
VLOAD(uchar, 3)
VLOAD(uchar, 4)
VLOAD(uchar, 16)
VLOAD(uint, 2)
VLOAD(uint, 4)
VLOAD(uint, 8)

__kernel void shared_element(BUFFERS(uint4), int lanes) { out[ID] = in[ID / lanes]; }

__kernel void look_up(BUFFERS(uint), int size) { out[ID] = in[in[ID] % size]; }

__kernel void square(BUFFERS(uint)) { out[ID] = in[ID] * in[ID]; }

__kernel void built_vector(__global const uint* in, __global uint4* out) {
  const uint value = in[ID];
  out[ID] = (uint4)(value, value + 1, value * 3, value ^ 5);
}

typedef struct {
  uint x, y, z;
} Point;

__kernel void one_field(__global const Point* in, __global uint* out) { out[ID] = in[ID].y; }

__kernel void whole_struct(BUFFERS(Point)) { out[ID] = in[ID]; }

__kernel void rows(BUFFERS(uint)) {
  const int at = (get_global_id(2) * get_global_size(1) + Y) * WIDTH + X;
  out[at] = in[at];
}

__kernel void columns(BUFFERS(uint)) { out[X * get_global_size(1) + Y] = in[Y * WIDTH + X]; }

__kernel void own_row(BUFFERS(uint), int length) {
  uint sum = 0;
  for (int i = 0; i < length; ++i) {
    sum += in[ID * length + i];
  }
  out[ID] = sum;
}

// Lanes that part and meet again.

__kernel void take_turns(BUFFERS(uint), int rounds) {
  uint sum = 0;
  for (int i = 0; i < rounds; ++i) {
    if ((ID + i) % 3 == 0) {
      sum += in[i * WIDTH + ID];
    }
  }
  out[ID] = sum;
}

__kernel void store_if_large(BUFFERS(uint), int rounds) {
  for (int i = 0; i < rounds; ++i) {
    const uint value = in[i * WIDTH + ID];
    if (value % 8 == 0) {
      out[i * WIDTH + ID] = value;
    }
  }
}

__kernel void uneven_loops(BUFFERS(uint), int rounds) {
  for (int i = 0; i < rounds; ++i) {
    uint sum = 0;
    for (int j = 0; j < (ID + i) % 4; ++j) {
      sum += in[(4 * i + j) * WIDTH + ID];
    }
    out[i * WIDTH + ID] = sum;
  }
}

__kernel void long_uneven_loop(BUFFERS(uint)) {
  uint sum = 0;
  for (int i = 0; i < ID % 23; ++i) {
    sum += in[i * WIDTH + ID];
  }
  out[ID] = sum;
}

__kernel void search(BUFFERS(uint), int rounds) {
  int i = 0;
  for (; i < rounds; ++i) {
    if (in[i * WIDTH + ID] % 5 == 0) {
      break;
    }
  }
  out[ID] = i;
}

__kernel void skip_rounds(BUFFERS(uint), int rounds) {
  for (int i = 0; i < rounds; ++i) {
    if (LID % 4 == i % 4) {
      continue;
    }
    out[i * WIDTH + ID] = in[i * WIDTH + ID];
  }
}

__kernel void four_ways(BUFFERS(uint)) {
  switch (ID & 3) {
    case 0: out[ID] = in[ID] + in[ID + WIDTH]; break;
    case 1: out[ID] = in[2 * ID] * 3; break;
    case 2: out[ID + WIDTH] = 7; break;
    default: break;
  }
}

__attribute__((noinline)) uint load_unless(__global const uint* in, int at, int skip) {
  return skip ? 0 : in[at];
}

__kernel void helper_in_loop(BUFFERS(uint), int rounds) {
  uint sum = 0;
  for (int i = 0; i < rounds; ++i) {
    if (ID % 16 >= i) {
      sum += load_unless(in, i * WIDTH + ID, ID % 16 < 8 && i % 2);
    }
    sum ^= in[i * WIDTH + ID + 1];
  }
  out[ID] = sum;
}

// Local memory.

#define BANKED(type)                                                           \
  __kernel void local_load_##type(BUFFERS(type), int step, int lanes) {        \
    __local type tile[1024];                                                   \
    for (int i = LID; i < 1024; i += get_local_size(0)) {                      \
      tile[i] = in[i];                                                         \
    }                                                                          \
    WAIT;                                                                      \
    out[ID] = tile[LID / lanes * step % 1024];                                 \
  }                                                                            \
  __kernel void local_store_##type(BUFFERS(type), int step) {                  \
    __local type tile[2048];                                                   \
    tile[LID * step] = in[ID];                                                 \
    WAIT;                                                                      \
    out[ID] = tile[(LID ^ 1) * step];                                          \
  }
BANKED(uchar)
BANKED(ushort)
BANKED(uint)
BANKED(uint2)
BANKED(uint4)

#define TRANSPOSE(name, spare, column)                                  \
  __kernel void name(BUFFERS(uint)) {                                   \
    __local uint tile[32][32 + spare];                                  \
    const int x = LID, left = get_group_id(0) * 32, top = get_group_id(1) * 32; \
    for (int y = get_local_id(1); y < 32; y += get_local_size(1)) {     \
      tile[y][column(x, y)] = in[(top + y) * WIDTH + left + x];         \
    }                                                                   \
    WAIT;                                                               \
    for (int y = get_local_id(1); y < 32; y += get_local_size(1)) {     \
      out[(left + y) * WIDTH + top + x] = tile[x][column(y, x)];        \
    }                                                                   \
  }
#define PLAIN(x, y) (x)
#define SWIZZLED(x, y) ((x) ^ (y))
TRANSPOSE(unpadded_tile, 0, PLAIN)
TRANSPOSE(padded_tile, 1, PLAIN)
TRANSPOSE(swizzled_tile, 0, SWIZZLED)

__kernel void interleaved_sum(BUFFERS(uint), __local uint* sums) {
  sums[LID] = in[ID];
  WAIT;
  for (int step = 1; step < get_local_size(0); step *= 2) {
    if (2 * step * LID < get_local_size(0)) {
      sums[2 * step * LID] += sums[2 * step * LID + step];
    }
    WAIT;
  }
  if (LID == 0) {
    out[get_group_id(0)] = sums[0];
  }
}

__kernel void halving_sum(BUFFERS(uint)) {
  __local uint sums[256];
  sums[LID] = in[ID];
  WAIT;
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    if (LID < step) {
      sums[LID] += sums[LID + step];
    }
    WAIT;
  }
  if (LID == 0) {
    out[get_group_id(0)] = sums[0];
  }
}

__kernel void two_arrays(BUFFERS(uint)) {
  __local uint first[80], second[80];
  first[LID] = in[ID];
  second[LID] = in[ID + WIDTH];
  WAIT;
  __local uint* own = LID % 32 < 16 ? first : second;
  out[ID] = own[LID % 16];
}

__kernel void local_pairs(BUFFERS(uint)) {
  __local uint tile[256];
  tile[LID] = in[ID];
  tile[LID + 128] = in[ID + WIDTH];
  WAIT;
  out[ID] = tile[2 * LID] * tile[2 * LID + 1];
}

__kernel void local_vload(BUFFERS(uint), __local uint* tile) {
  vstore4(vload4(ID, in), LID, tile);
  WAIT;
  const uint4 values = vload4(LID ^ 1, tile);
  out[ID] = values.x + values.y * values.z + values.w;
}

__kernel void tiled_product(BUFFERS(uint)) {
  __local uint a[16][16], b[16][16];
  const int x = LID, y = get_local_id(1);
  uint sum = 0;
  for (int first = 0; first < WIDTH; first += 16) {
    a[y][x] = in[Y * WIDTH + first + x];
    b[y][x] = in[(WIDTH + first + y) * WIDTH + X];
    WAIT;
    for (int k = 0; k < 16; ++k) {
      sum += a[y][k] * b[k][x];
    }
    WAIT;
  }
  out[Y * WIDTH + X] = sum;
}

// Neither is global memory.

__kernel void constant_table(BUFFERS(uint), __constant uint* table) { out[ID] = in[ID] + table[ID % 4]; }

__kernel void private_array(BUFFERS(uint)) {
  uint values[8];
  for (int i = 0; i < 8; ++i) {
    values[i] = in[i * WIDTH + ID];
  }
  out[ID] = values[values[0] % 8];
}
