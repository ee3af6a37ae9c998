// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for each pixel of the ROI, which is width × height and starts `offset` bytes into
// the picture. Rows are `step` bytes apart.
//
// The pointer is to uchar, not uchar3: a uchar3 takes up four bytes, and these pixels take three.
__kernel void grayscale(__global uchar* picture, int step, int offset, int width, int height) {
  TODO("find this work-item's x and y, and return if they lie outside the ROI");  // about 5 lines

  // This takes about 4 lines.
  TODO("load the pixel with vload3, and store its mean in all three channels with vstore3");
}
