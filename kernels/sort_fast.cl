// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// A radix sort with 8-bit digits and one launch for each: Onesweep (Adinets and Merrill), with the
// bounded wait and the fallback of lesson 35. A pass moves each key to
//
//     starts[pass][digit]       the keys with a lower digit, in the whole array
//   + look_back(tile, digit)    the keys with the same digit, in earlier tiles
//   + its rank                  the keys with the same digit, earlier in its own tile
//
// The host pads the keys to whole tiles with one that sorts last. Each pass has its own statuses,
// with a row for each tile and a column for each digit. The host clears them all.

#define PASSES 4
#define DIGITS 256
#define PATIENCE 100  // A tile that has published nothing after so many looks is late.

// A status is a count and a flag in one word. 0 means "not yet", and a prefix outranks a total.
#define TOTAL 0x40000000u   // The count is of the tile's own keys with that digit.
#define PREFIX 0x80000000u  // It includes those of all earlier tiles.
#define COUNT_BITS (TOTAL - 1)

void publish(__global uint* statuses, int tile, int digit, uint flag, int count) {
  atomic_max(&statuses[tile * DIGITS + digit], flag | count);
}

uint read_status(__global uint* statuses, int tile, int digit) {
  return atomic_or(&statuses[tile * DIGITS + digit], 0);
}

// As in lesson 29: a float's bits, flipped so that they are in the same order as the floats.
uint to_key(uint bits) {
  return bits ^ (as_uint(as_int(bits) >> 31) | 0x80000000u);
}

uint from_key(uint key) {
  return key ^ (as_uint(as_int(~key) >> 31) | 0x80000000u);
}

int digit_of(uint key, int pass) {
  return (key >> (8 * pass)) % DIGITS;
}

#ifdef GPU

// The host defines ITEMS (256), the size of a work-group, and RUN (37), each work-item's keys.
// Here a warp is just 32 work-items that share a mask. They need not run together.
#define TILE (ITEMS * RUN)
#define LANES (ITEMS < 32 ? ITEMS : 32)
#define WARPS (ITEMS / LANES)
#define WINDOW 4  // So many tiles are looked at together.

// The sum of the totals below `digit`. Each entry of `sixteens` is the sum of 16 totals.
int sum_below(int digit, __local const int* totals, __local const int* sixteens) {
  int sum = 0;
#pragma unroll
  for (int k = 0; k < 16; ++k) {
    sum += k < digit / 16 ? sixteens[k] : 0;
    sum += k < digit % 16 ? totals[digit / 16 * 16 + k] : 0;
  }
  return sum;
}

// First launch: works out `starts` for all four passes. A work-group counts the digits of several
// tiles, and adds the exclusive scan of its counts: the sum of such scans is the scan of the sums.
__attribute__((reqd_work_group_size(ITEMS, 1, 1)))
__kernel void count_gpu(__global const uint* restrict input, __global int* starts, int tile_count) {
  __local int histogram[PASSES * DIGITS];
  __local int sixteens[PASSES * DIGITS / 16];
  const int item = get_local_id(0);
  for (int i = item; i < PASSES * DIGITS; i += ITEMS) {
    histogram[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int tile = get_group_id(0); tile < tile_count; tile += get_num_groups(0)) {
    uint keys[RUN];
#pragma unroll
    for (int k = 0; k < RUN; ++k) {
      keys[k] = to_key(input[tile * TILE + k * ITEMS + item]);
    }
#pragma unroll
    for (int k = 0; k < RUN; ++k) {
#pragma unroll
      for (int pass = 0; pass < PASSES; ++pass) {
        atomic_inc(&histogram[pass * DIGITS + digit_of(keys[k], pass)]);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = item; i < PASSES * DIGITS / 16; i += ITEMS) {
    const int16 counts = vload16(i, histogram);
    const int4 four = counts.lo.lo + counts.lo.hi + counts.hi.lo + counts.hi.hi;
    sixteens[i] = four.x + four.y + four.z + four.w;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = item; i < PASSES * DIGITS; i += ITEMS) {
    const int row = i / DIGITS * DIGITS;
    atomic_add(&starts[i], sum_below(i % DIGITS, histogram + row, sixteens + row / 16));
  }
}

#if defined(__NV_CL_C_VERSION) && LANES == 32 && !defined(PORTABLE)
#define BALLOT
#endif

// The whole work-group calls rank_key, each work-item with one key's digit. It returns how many
// earlier keys of the warp have that digit, and brings the warp's `counts` up to date.
#ifdef BALLOT

// NVIDIA's own instructions, in its assembly language PTX. They need a warp that runs together.
#define SYNC_WARP() asm volatile("bar.warp.sync 0xffffffff;" ::: "memory")

// Bit i of the result is set if lane i's `vote` is not 0.
uint ballot(uint vote) {
  uint mask;
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
               : "=r"(mask)
               : "r"(vote));
  return mask;
}

int rank_key(int digit, __local int* counts, __local uint* masks) {
  const int lane = get_local_id(0) % LANES;
  uint peers = 0xffffffffu;
#pragma unroll
  for (int bit = 1; bit < DIGITS; bit *= 2) {
    const uint ones = ballot(digit & bit);
    peers &= (digit & bit) != 0 ? ones : ~ones;
  }
  const int rank = counts[digit] + popcount(peers & ((1u << lane) - 1));
  SYNC_WARP();
  if ((peers >> lane) == 1) {
    counts[digit] = rank + 1;
  }
  SYNC_WARP();
  return rank;
}

#else

// The warp's `masks` have a word for each digit, which is 0 between calls.
int rank_key(int digit, __local int* counts, __local uint* masks) {
  const int lane = get_local_id(0) % LANES;
  // This takes about 11 lines.
  TODO("GPU: find the lanes with this digit, and return its count so far plus the lower lanes");
  return 0;
}

#endif

// The fallback, which the whole work-group calls. It publishes the totals of another group's tile.
void count_late_tile(__global const uint* restrict input, int pass, __global uint* statuses,
                     int late, __local int* histogram) {
  const int item = get_local_id(0);
  // This takes about 11 lines.
  TODO("GPU: count the late tile's digits in the histogram, and publish each count as a total");
}

// One work-item goes back from tile `back`, and adds the counts of its digit to `before`. It
// returns -1 when it has them all, or else the tile that is late.
int walk_back(__global uint* statuses, int back, int digit, int* before) {
  // This takes about 14 lines.
  TODO("GPU: read a window of statuses at a time, and add them up to a prefix or a late tile");
  return back;
}

// The whole work-group calls this, each work-item with a digit and the tile's total of it. It
// returns how many keys of the earlier tiles have that digit. `*late` is -1 between calls.
int look_back(__global const uint* restrict input, int pass, __global uint* statuses, int digit,
              int total, __local int* late, __local int* histogram) {
  const int tile = get_group_id(0);
  int before = 0;
  int back = tile - 1;
  while (true) {
    back = walk_back(statuses, back, digit, &before);
    if (back < 0) {
      publish(statuses, tile, digit, PREFIX, before + total);
    } else {
      atomic_max(late, back);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const int nearest = *late;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (nearest < 0) {
      return before;
    }
    if (get_local_id(0) == 0) {
      *late = -1;
    }
    count_late_tile(input, pass, statuses, nearest, histogram);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);  // The next walk is sure to find it.
  }
}

// A launch for each pass, with a work-group for each tile.
__attribute__((reqd_work_group_size(ITEMS, 1, 1)))
__kernel void move_gpu(__global const uint* restrict input, int pass,
                       __global const int* restrict starts, __global uint* statuses,
                       __global uint* restrict output) {
  __local uint sorted[TILE > WARPS * DIGITS ? TILE : WARPS * DIGITS];
  __local int table[WARPS][DIGITS];  // Each warp's count of each digit, and later its first place.
  __local int totals[DIGITS];
  __local int sixteens[DIGITS / 16];
  __local int offsets[DIGITS];  // From a place in the sorted tile to the place in the output.
  __local int late;
  const int item = get_local_id(0) % ITEMS;  // So the compiler knows how often its loops run.
  const int warp = item / LANES;
  const int lane = item % LANES;
  const int tile = get_group_id(0);
  __local uint* masks = sorted + warp * DIGITS;  // No key goes there until all have their ranks.
  statuses += pass * get_num_groups(0) * DIGITS;

  // 1. Each warp takes a stretch of the tile, as RUN rows of LANES keys.
  uint keys[RUN];
#pragma unroll
  for (int k = 0; k < RUN; ++k) {
    keys[k] = to_key(input[tile * TILE + (warp * RUN + k) * LANES + lane]);
  }
  for (int digit = lane; digit < DIGITS; digit += LANES) {
    table[warp][digit] = 0;
    masks[digit] = 0;
  }
  for (int digit = item; digit < DIGITS; digit += ITEMS) {
    offsets[digit] = starts[pass * DIGITS + digit];
  }
  for (int i = item; i < DIGITS / 16; i += ITEMS) {
    sixteens[i] = 0;
  }
  if (item == 0) {
    late = -1;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // 2. Rank the keys within their warp, a row at a time. That counts their digits too.
  int ranks[RUN];
#ifdef BALLOT  // With barriers in it, PoCL would take many seconds to compile the unrolled loop.
#pragma unroll
#endif
  for (int k = 0; k < RUN; ++k) {
    ranks[k] = rank_key(digit_of(keys[k], pass), table[warp], masks);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // 3. Publish the tile's total of each digit.
  for (int digit = item; digit < DIGITS; digit += ITEMS) {
    int total = 0;
#pragma unroll
    for (int w = 0; w < WARPS; ++w) {
      total += table[w][digit];
    }
    publish(statuses, tile, digit, TOTAL, total);
    totals[digit] = total;
    atomic_add(&sixteens[digit / 16], total);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // 4. Sort the tile: by digit, then by warp, then by rank.
  for (int digit = item; digit < DIGITS; digit += ITEMS) {
    int place = sum_below(digit, totals, sixteens);
    offsets[digit] -= place;
    // This takes about 6 lines.
    TODO("GPU: replace each warp's count of this digit by the place of its first such key");
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  TODO("GPU: store each of this work-item's keys at its place in sorted");  // about 4 lines

  // 5. Look back. If a tile is late, a row of the table serves as its histogram.
  for (int digit = item; digit < DIGITS; digit += ITEMS) {
    offsets[digit] += look_back(input, pass, statuses, digit, totals[digit], &late, table[0]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // 6. Copy the sorted tile out.
  // This takes about 5 lines.
  TODO("GPU: write from_key of each key in sorted to the output, at its place plus its offset");
}

#else  // The CPU kernels. A work-item is its own group, and has a tile of `length` keys.

// First launch: works out `starts` for all four passes. Each tile adds the exclusive scan of its
// counts: the sum of such scans is the scan of the sums.
__kernel void count_cpu(__global const uint* restrict input, __global int* starts, int length) {
  const int tile = get_global_id(0);
  int histogram[PASSES * DIGITS] = {0};
  for (int i = tile * length; i < (tile + 1) * length; ++i) {
#pragma unroll
    for (int pass = 0; pass < PASSES; ++pass) {
      ++histogram[pass * DIGITS + digit_of(to_key(input[i]), pass)];
    }
  }
  for (int pass = 0; pass < PASSES; ++pass) {
    int sum = 0;
    for (int i = pass * DIGITS; i < (pass + 1) * DIGITS; ++i) {
      atomic_add(&starts[i], sum);
      sum += histogram[i];
    }
  }
}

// Counts the digits of a tile, its own or a late one, into `totals`, and publishes those.
void count_tile(__global const uint* restrict input, int length, int pass, __global uint* statuses,
                int tile, int totals[DIGITS]) {
  // This takes about 9 lines.
  TODO("CPU: clear the totals, count the tile's digits in them, and publish each");
}

// Returns how many keys of the earlier tiles have this digit.
int count_before(__global const uint* restrict input, int length, int pass, __global uint* statuses,
                 int tile, int digit) {
  int before = 0;
  // This takes about 13 lines.
  TODO("CPU: add each earlier tile's count until a prefix, and count a late tile here");
  return before;
}

// A launch for each pass, with a work-item for each tile.
__kernel void move_cpu(__global const uint* restrict input, int pass,
                       __global const int* restrict starts, __global uint* statuses,
                       __global uint* restrict output, int length, __global int* next_tiles) {
  statuses += pass * get_num_groups(0) * DIGITS;
  const int tile = atomic_inc(&next_tiles[pass]);  // So the tiles start in order.
  int totals[DIGITS];
  count_tile(input, length, pass, statuses, tile, totals);

  int next[DIGITS];  // The place in the output for this tile's next key with each digit.
  // This takes about 8 lines.
  TODO("CPU: for each digit, look back, publish the prefix and set next; then move every key");
}

#endif
