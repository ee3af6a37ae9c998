// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// Pixels are only moved, never looked into, so each is one uint. `restrict` promises that input and
// output do not overlap, which lets the compiler start a load before an earlier store has ended.

// One work-item for every four pixels of a row. Neighbours in a work-group run at the same moment,
// and together they cover one unbroken stretch of memory.
__kernel void mirror_gpu(__global const uint* restrict input, __global uint* restrict output,
                         int width, int height, int vertical) {
  // This takes about 4 lines.
  TODO("GPU: find this work-item's first x, and its row in the input and in the output");

  // This takes about 9 lines.
  TODO("GPU: move four pixels with vload4 and vstore4, or one by one if fewer are left");
}

// One work-item for each row. A core runs one work-item at a time, so here it is the single
// work-item that must cover an unbroken stretch.
__kernel void mirror_cpu(__global const uint* restrict input, __global uint* restrict output,
                         int width, int height, int vertical) {
  TODO("CPU: find this work-item's row in the input and in the output");  // about 3 lines

  // This takes about 12 lines.
  TODO("CPU: read the row from left to right, 16 pixels at a time, then the rest one by one");
}
