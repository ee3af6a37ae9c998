// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

#define LEVELS 256
#define BINS (3 * LEVELS)  // Red's counts, then green's, then blue's.

// Each work-group counts its share of the pixels on its own, then adds what it found to `counts`,
// which starts at 0. There may be any number of groups, of any size.
__kernel void histogram(__global const uchar4* input, int pixel_count, __global uint* counts) {
  // This takes about 5 lines.
  TODO("declare the group's counts in __local memory, clear them together, and wait for all");

  // No early return for spare work-items here: every one of a group must reach each barrier.
  // This takes about 7 lines.
  TODO("count this work-item's pixels, a global size apart, with atomic_inc; then wait again");

  // This takes about 3 lines.
  TODO("add the group's counts to the global ones, which other groups are adding to as well");
}
