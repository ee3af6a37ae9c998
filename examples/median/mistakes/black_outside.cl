// How many pixels of the window around (x, y) lie below `level`, for R, G and B.
int3 count_below(__global const uchar4* picture, int width, int height, int x, int y, int radius,
                 int3 level) {
  int3 count = 0;
  for (int j = -radius; j <= radius; ++j) {
    for (int i = -radius; i <= radius; ++i) {
      const bool inside = x + i >= 0 && x + i < width && y + j >= 0 && y + j < height;
      const uchar4 pixel = inside ? picture[(y + j) * width + x + i] : (uchar4)0;
      count -= convert_int3(pixel.xyz) < level;
    }
  }
  return count;
}

// One work-item for each pixel.
__kernel void median(__global const uchar4* input, __global uchar4* output, int width, int height,
                     int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  const int side = 2 * radius + 1;
  int3 level = 0;
  for (int bit = 128; bit > 0; bit /= 2) {
    const int3 below = count_below(input, width, height, x, y, radius, level + bit);
    level = select(level, level + bit, below <= side * side / 2);
  }
  output[y * width + x] = (uchar4)(convert_uchar3(level), input[y * width + x].w);
}
