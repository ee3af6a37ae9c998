// Pixels are only moved, never looked into, so each is one uint. `restrict` promises that input and
// output do not overlap, which lets the compiler start a load before an earlier store has ended.

// One work-item for every four pixels of a row. Neighbours in a work-group run at the same moment,
// and together they cover one unbroken stretch of memory.
__kernel void mirror_gpu(__global const uint* restrict input, __global uint* restrict output,
                         int width, int height, int vertical) {
  // TASK: GPU: find this work-item's first x, and its row in the input and in the output
  const int first = 4 * get_global_id(0);
  const int y = get_global_id(1);
  __global const uint* from = input + (vertical ? height - 1 - y : y) * width;
  __global uint* to = output + y * width;
  // END

  // TASK: GPU: move four pixels with vload4 and vstore4, or one by one if fewer are left
  if (first + 4 <= width) {
    const uint4 pixels =
        vertical ? vload4(0, from + first) : vload4(0, from + width - 4 - first).wzyx;
    vstore4(pixels, 0, to + first);
  } else {
    for (int x = first; x < width; ++x) {
      to[x] = from[vertical ? x : width - 1 - x];
    }
  }
  // END
}

// One work-item for each row. A core runs one work-item at a time, so here it is the single
// work-item that must cover an unbroken stretch.
__kernel void mirror_cpu(__global const uint* restrict input, __global uint* restrict output,
                         int width, int height, int vertical) {
  // TASK: CPU: find this work-item's row in the input and in the output
  const int y = get_global_id(1);
  __global const uint* from = input + (vertical ? height - 1 - y : y) * width;
  __global uint* to = output + y * width;
  // END

  // TASK: CPU: read the row from left to right, 16 pixels at a time, then the rest one by one
  int x = 0;
  for (; x + 16 <= width; x += 16) {
    const uint16 pixels = vload16(0, from + x);
    if (vertical) {
      vstore16(pixels, 0, to + x);
    } else {
      vstore16(pixels.sfedcba9876543210, 0, to + width - 16 - x);
    }
  }
  for (; x < width; ++x) {
    to[vertical ? x : width - 1 - x] = from[x];
  }
  // END
}
