// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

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

    // This takes about 8 lines.
    TODO("GPU: load the run into sums, with 0 past the last row, and make it a prefix sum");

    // This takes about 8 lines.
    TODO("GPU: scan the runs' totals in local memory, so that each includes all those above it");

    // This takes about 9 lines.
    TODO("GPU: write the run with everything above it added, and bring carry up to date");
  }
}

// One work-item for each core, with an equal share of the columns. It goes through them row by row,
// which is the order in which they lie in memory.
__kernel void columnsum_cpu(__global const float* restrict input, int input_step, int input_offset,
                            __global float* restrict output, int output_step, int width,
                            int height) {
  TODO("CPU: work out this work-item's first column, and the one after its last");  // about 3 lines

  // This takes about 23 lines.
  TODO("CPU: copy the top row, then make each row the sum of its input and the output above it");
}
