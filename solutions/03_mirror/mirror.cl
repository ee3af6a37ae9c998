// One work-item for each output pixel. Pixel (x, y) lies at index y * width + x.
__kernel void mirror(__global const uchar4* input, __global uchar4* output, int width, int height,
                     int vertical) {
  // TASK: find this work-item's x and y, and return if they lie outside the picture
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  // END

  // TASK: copy the pixel from the opposite column, or if vertical from the opposite row
  const int source_x = vertical ? x : width - 1 - x;
  const int source_y = vertical ? height - 1 - y : y;
  output[y * width + x] = input[source_y * width + source_x];
  // END
}
