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

  // TASK: GPU: load the three words, and sort their bytes into four reds, greens and blues
  const uchar4 a = as_uchar4(words[0]);
  const uchar4 b = as_uchar4(words[1]);
  const uchar4 c = as_uchar4(words[2]);
  const uint4 red = (uint4)(a.x, a.w, b.z, c.y);
  const uint4 green = (uint4)(a.y, b.x, b.w, c.z);
  const uint4 blue = (uint4)(a.z, b.y, c.x, c.w);
  // END

  // TASK: GPU: work out the four greys, and store each three times over in the three words
  const uchar4 grey = convert_uchar4((red + green + blue) / 3);
  words[0] = as_uint(grey.xxxy);
  words[1] = as_uint(grey.yyzz);
  words[2] = as_uint(grey.zwww);
  // END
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

  // TASK: CPU: load the three vectors, and sort their bytes into 16 reds, greens and blues
  const uchar16 a = vectors[0];
  const uchar16 b = vectors[1];
  const uchar16 c = vectors[2];
  const uchar16 red = (uchar16)(a.s0369, a.scf, b.s258b, b.se, c.s147a, c.sd);
  const uchar16 green = (uchar16)(a.s147a, a.sd, b.s0369, b.scf, c.s258b, c.se);
  const uchar16 blue = (uchar16)(a.s258b, a.se, b.s147a, b.sd, c.s0369, c.scf);
  // END

  // TASK: CPU: work out the 16 greys, and store each three times over in the three vectors
  const ushort16 sum = convert_ushort16(red) + convert_ushort16(green) + convert_ushort16(blue);
  const uchar16 grey = convert_uchar16(sum / (ushort)3);
  vectors[0] = grey.s0001112223334445;
  vectors[1] = grey.s55666777888999aa;
  vectors[2] = grey.sabbbcccdddeeefff;
  // END
}
