// The ROI is width × height. A step is a row pitch. Steps and the offset count floats.

#define RUN 32         // The rows that a work-item sums by itself.
#define MAX_ITEMS 256  // The host launches no larger work-group.

// A work-group owns a few columns, and goes down them in rounds. In each round its work-items, one
// below the other, take a run of rows each.
__kernel void columnsum_gpu(__global const float* restrict input, int input_step, int input_offset,
                            __global float* restrict output, int output_step, int width,
                            int height) {
  const int x = get_global_id(0);
  const int columns = get_local_size(0);
  const int runs = get_local_size(1);
  const int run = get_local_id(1);

  // One total for each work-item. Those of this column are totals[0], totals[columns], and so on.
  __local float all_totals[MAX_ITEMS];
  __local float* totals = all_totals + get_local_id(0);

  // A spare work-item must not return, for it has barriers to reach. It sums the last column again.
  __global const float* column = input + input_offset + min(x, width - 1);

  float carry = 0.0f;  // The sum of all earlier rounds.
  for (int round_top = 0; round_top < height; round_top += runs * RUN) {
    const int top = round_top + run * RUN;
    float sums[RUN];

    // TASK: GPU: load the run into sums, with 0 past the last row, and make it a prefix sum
#pragma unroll
    for (int k = 0; k < RUN; ++k) {
      sums[k] = top + k < height ? column[(top + k) * input_step] : 0.0f;
    }
#pragma unroll
    for (int k = 1; k < RUN; ++k) {
      sums[k] += sums[k - 1];
    }
    // END

    // TASK: GPU: scan the runs' totals in local memory, so that each includes all those above it
    totals[run * columns] = sums[RUN - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int distance = 1; distance < runs; distance *= 2) {
      const float earlier = run >= distance ? totals[(run - distance) * columns] : 0.0f;
      barrier(CLK_LOCAL_MEM_FENCE);  // Everyone has read before anyone writes.
      totals[run * columns] += earlier;
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    // END

    // TASK: GPU: write the run with everything above it added, and bring carry up to date
    const float above = carry + (run > 0 ? totals[(run - 1) * columns] : 0.0f);
    carry += totals[(runs - 1) * columns];
    barrier(CLK_LOCAL_MEM_FENCE);  // The next round overwrites the totals.
#pragma unroll
    for (int k = 0; k < RUN; ++k) {
      if (x < width && top + k < height) {
        output[(top + k) * output_step + x] = above + sums[k];
      }
    }
    // END
  }
}

// One work-item for each core, with an equal share of the columns. It goes through them row by row,
// which is the order in which they lie in memory.
__kernel void columnsum_cpu(__global const float* restrict input, int input_step, int input_offset,
                            __global float* restrict output, int output_step, int width,
                            int height) {
  // TASK: CPU: work out this work-item's first column, and the one after its last
  const int share = (width + get_global_size(0) - 1) / get_global_size(0);
  const int first = get_global_id(0) * share;
  const int end = min(first + share, width);
  // END

  // TASK: CPU: copy the top row, then make each row the sum of its input and the output above it
  for (int x = first; x < end; ++x) {
    output[x] = input[input_offset + x];
  }
  int y = 1;
  for (; y + 4 <= height; y += 4) {  // Four rows at a time read the output back only once.
#ifdef __AVX512F__  // The compiler would fill only half of each register.
#pragma clang loop vectorize_width(16)
#endif
    for (int x = first; x < end; ++x) {
      float sum = output[(y - 1) * output_step + x];
#pragma unroll
      for (int k = 0; k < 4; ++k) {
        sum += input[input_offset + (y + k) * input_step + x];
        output[(y + k) * output_step + x] = sum;
      }
    }
  }
  for (; y < height; ++y) {
    for (int x = first; x < end; ++x) {
      output[y * output_step + x] =
          output[(y - 1) * output_step + x] + input[input_offset + y * input_step + x];
    }
  }
  // END
}
