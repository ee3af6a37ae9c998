// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// The host picks one of these by its name. Each has one work-item for each pixel of a view, which
// is cols × rows and starts `offset` bytes into the buffer. Rows are `step` bytes apart, and pixels
// are packed BGR. The parameters stand in the order that OpenCV uses for its own kernels.

__kernel void grayscale(__global uchar* picture, int step, int offset, int rows, int cols) {
  // This takes about 9 lines.
  TODO("store this work-item's (B + G + R) / 3 in all three channels, if it lies in the view");
}

__kernel void negaposi(__global uchar* picture, int step, int offset, int rows, int cols) {
  TODO("store 255 - v for this work-item's B, G and R, if it lies in the view");  // about 7 lines
}
