// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// A prefix sum in one launch: decoupled look-back (Merrill and Garland), with a fallback in place
// of an unbounded wait (Smith, Levien and Owens).
//
//   tile        0        1        2        3        4
//           +--------+--------+--------+--------+--------+    Tile 4 goes back from tile 3. It adds
//   total   |    8   |   15   |   11   |        |   20   |    up the late tile 3 itself, adds the
//   prefix  |    8   |   23   |        |        |        |    total of tile 2, and stops at the
//           +--------+--------+--------+--------+--------+    prefix of tile 1.
//                        ^--------^--------^--------'
//
// The host pads the input with zeros to whole tiles, and clears every status before the launch.

#define PATIENCE 100  // A tile that has published nothing after so many looks is late.

// What a tile has published. Each word is a whole message, and 0 means "not yet".
typedef struct {
  uint total;   // The sum of its own values.
  uint prefix;  // The sum of its own values and of all before them.
} Status;

// What a look at a tile's status has found.
enum Kind { LATE, TOTAL, PREFIX };
typedef struct {
  enum Kind kind;
  float value;
} Report;

// Only a NaN has all bits set. It is still a NaN when it is decoded, so no float is lost.
uint encode(float value) {
  return add_sat(as_uint(value), 1u);
}

float decode(uint word) {
  return as_float(word - 1);
}

void publish(__global uint* word, float value) {
  TODO("store the encoded value in the word, with an atomic");  // about 1 line
}

Report look(__global Status* status) {
  // This takes about 10 lines.
  TODO("read both words with atomics, up to PATIENCE times, and return the prefix or the total");
  return (Report){LATE, 0.0f};
}

#ifdef GPU

// The host defines ITEMS (256), the size of a work-group, and RUN (43), each work-item's values.
#define TILE (ITEMS * RUN)
#define WINDOW (ITEMS < 16 ? ITEMS : 16)  // So many tiles are looked at together.

// As in lesson 27: the sum of the values before this work-item's, and of all in `total`.
float scan_group(float value, __local float* sums, float* total) {
  const int item = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);  // An earlier call may still be reading the sums.
  sums[item] = value;
  for (int distance = 1; distance < ITEMS; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    value += item >= distance ? sums[item - distance] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[item] = value;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  *total = sums[ITEMS - 1];
  return item > 0 ? sums[item - 1] : 0.0f;
}

// The fallback, which the whole work-group calls. It returns the total of another group's tile.
float sum_late_tile(__global const float* restrict input, __global Status* statuses, int late,
                    __local float* sums) {
  const int item = get_local_id(0);
  float total = 0.0f;
  // This takes about 8 lines.
  TODO("GPU: add up the late tile's values, and let one work-item publish that as its total");
  return total;
}

// The whole work-group calls this. It returns to each work-item the sum of all earlier tiles.
float look_back(__global const float* restrict input, __global Status* statuses, int tile,
                __local Report* window, __local float* sums) {
  const int item = get_local_id(0);
  float carry = 0.0f;
  // This takes about 20 lines.
  TODO("GPU: go back a window at a time, and add each tile to carry until one has a prefix");
  return carry;
}

__attribute__((reqd_work_group_size(ITEMS, 1, 1)))
__kernel void scan_gpu(__global const float* restrict input, int exclusive,
                       __global Status* statuses, __global float* restrict output) {
  __local float values[TILE];
  __local float sums[ITEMS];
  __local Report window[WINDOW];
  const int item = get_local_id(0);
  const int tile = get_group_id(0);

  // As in lesson 27: copy the tile in striped, add up each run, and scan the runs' totals.
#pragma unroll
  for (int k = 0; k < RUN; ++k) {
    values[k * ITEMS + item] = input[tile * TILE + k * ITEMS + item];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  __local float* run = values + item * RUN;
  float run_total = 0.0f;
#pragma unroll
  for (int k = 0; k < RUN; ++k) {
    run_total += run[k];
  }
  float total;
  float sum = scan_group(run_total, sums, &total);

  // This takes about 8 lines.
  TODO("GPU: publish the tile's total, look back, publish its prefix, and add the carry to sum");

  // Replace the run by its sums, and copy the tile out striped.
#pragma unroll
  for (int k = 0; k < RUN; ++k) {
    const float before = sum;
    sum += run[k];
    run[k] = exclusive ? before : sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int k = 0; k < RUN; ++k) {
    output[tile * TILE + k * ITEMS + item] = values[k * ITEMS + item];
  }
}

#else  // The CPU kernel. A work-item is its own group, and has a tile of `length` vectors.

float sum_tile(__global const float16* restrict values, int length) {
  float16 sums = 0.0f;
  for (int i = 0; i < length; ++i) {
    sums += values[i];
  }
  const float4 four = sums.lo.lo + sums.lo.hi + sums.hi.lo + sums.hi.hi;
  return four.x + four.y + four.z + four.w;
}

// Each moves the components of a vector so many places up, and fills the first places with 0.
#define UP_1(v) (float16)(0.0f, (v).s012, (v).s3456, (v).s789abcde)
#define UP_2(v) (float16)((float2)0.0f, (v).s01, (v).s2345, (v).s6789abcd)
#define UP_4(v) (float16)((float4)0.0f, (v).s0123, (v).s456789ab)
#define UP_8(v) (float16)((float8)0.0f, (v).s01234567)

__attribute__((vec_type_hint(float16)))
__kernel void scan_cpu(__global const float16* restrict input, int exclusive,
                       __global Status* statuses, __global float16* restrict output, int length,
                       __global int* next_tile) {
  const int tile = atomic_inc(next_tile);  // So the tiles start in order, whichever core is free.
  const float total = sum_tile(input + tile * length, length);
  float carry = 0.0f;

  // This takes about 13 lines.
  TODO("CPU: publish the total, add each earlier tile to carry until a prefix, publish the prefix");

  // This takes about 9 lines.
  TODO("CPU: scan each vector of the tile in four steps, write it, and add its total to carry");
}

#endif
