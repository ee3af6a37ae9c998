// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// Pixels are numbered through the whole picture, and `step` and `offset` count pixels. The picture
// is cut into blocks, starting from pixel 0, so that every block is aligned whatever the ROI is.
// Work-item (i, y) takes the i-th block that row y of the ROI touches.

// The slow way, for a block that lies only partly inside the ROI: pixels `first` to `end` - 1.
void grey_one_by_one(__global uchar* picture, int first, int end) {
  for (int i = first; i < end; ++i) {
    __global uchar* pixel = picture + 3 * i;
    const uchar grey = (pixel[0] + pixel[1] + pixel[2]) / 3;
    pixel[0] = pixel[1] = pixel[2] = grey;
  }
}

// A block is 4 pixels, which fill 3 uints: RGBR GBRG BRGB.
__kernel void grayscale_gpu(__global uchar* picture, int step, int offset, int width) {
  const int row_start = offset + get_global_id(1) * step;
  const int row_end = row_start + width;
  const int first = (row_start / 4 + get_global_id(0)) * 4;
  if (first < row_start || first + 4 > row_end) {
    grey_one_by_one(picture, max(first, row_start), min(first + 4, row_end));
    return;
  }
  __global uint* words = (__global uint*)(picture + 3 * first);

  // This takes about 6 lines.
  TODO("GPU: load the three words, and sort their bytes into four reds, greens and blues");

  // This takes about 4 lines.
  TODO("GPU: work out the four greys, and store each three times over in the three words");
}

// A block is 16 pixels, which fill 3 uchar16s: RGBRGBRGBRGBRGBR GBRGBRGBRGBRGBRG BRGBRGBRGBRGBRGB.
__kernel void grayscale_cpu(__global uchar* picture, int step, int offset, int width) {
  const int row_start = offset + get_global_id(1) * step;
  const int row_end = row_start + width;
  const int first = (row_start / 16 + get_global_id(0)) * 16;
  if (first < row_start || first + 16 > row_end) {
    grey_one_by_one(picture, max(first, row_start), min(first + 16, row_end));
    return;
  }
  __global uchar16* vectors = (__global uchar16*)(picture + 3 * first);

  // This takes about 6 lines.
  TODO("CPU: load the three vectors, and sort their bytes into 16 reds, greens and blues");

  // This takes about 5 lines.
  TODO("CPU: work out the 16 greys, and store each three times over in the three vectors");
}
