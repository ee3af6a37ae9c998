// One work-item for each pixel. A uchar4 holds its R, G, B and alpha as .x, .y, .z and .w.
__kernel void negaposi(__global const uchar4* input, __global uchar4* output, int pixel_count) {
  // TASK: find this work-item's pixel, and return if it lies past the last one
  const int i = get_global_id(0);
  if (i >= pixel_count) {
    return;  // The range is rounded up to whole work-groups, so the last one has spare items.
  }
  // END

  // TASK: write 255 - v for R, G and B, and keep alpha
  const uchar4 pixel = input[i];
  output[i] = (uchar4)((uchar3)255 - pixel.xyz, pixel.w);
  // END
}
