// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for each output pixel. Pixel (x, y) lies at index y * width + x.
__kernel void mirror(__global const uchar4* input, __global uchar4* output, int width, int height,
                     int vertical) {
  // This takes about 5 lines.
  TODO("find this work-item's x and y, and return if they lie outside the picture");

  // This takes about 3 lines.
  TODO("copy the pixel from the opposite column, or if vertical from the opposite row");
}
