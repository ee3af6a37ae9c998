// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for each pixel. A uchar4 holds its R, G, B and alpha as .x, .y, .z and .w.
__kernel void negaposi(__global const uchar4* input, __global uchar4* output, int pixel_count) {
  TODO("find this work-item's pixel, and return if it lies past the last one");  // about 4 lines

  TODO("write 255 - v for R, G and B, and keep alpha");  // about 2 lines
}
