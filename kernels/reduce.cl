// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// The host defines RUN, the values that each work-item takes, and one of OP_sum, OP_min and OP_max.

#define MAX_ITEMS 256  // A work-group's size is a power of two, and no more than this.

// Unlike fmin and fmax these pass a NaN on, as a sum does.
float combine(float a, float b) {
#if defined(OP_min)
  return a < b || isnan(a) ? a : b;
#elif defined(OP_max)
  return a > b || isnan(a) ? a : b;
#else
  return a + b;
#endif
}

// The value that changes nothing that it is combined with.
float identity(void) {
  TODO("return the identity of the sum, of the minimum or of the maximum");  // about 7 lines
  return 0.0f;
}

// Each work-group combines one tile of the input, RUN values for each work-item, into one value.
__kernel void reduce(__global const float* restrict input, int count,
                     __global float* restrict output) {
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  const int tile_start = get_group_id(0) * items * RUN;
  __local float partial[MAX_ITEMS];

  TODO("combine this work-item's RUN values, and put the result into partial");  // about 7 lines

  // This takes about 9 lines.
  TODO("combine the partial results in a tree, and write the last one as this group's output");
}
