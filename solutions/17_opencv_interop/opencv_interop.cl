// The host picks one of these by its name. Each has one work-item for each pixel of a view, which
// is cols × rows and starts `offset` bytes into the buffer. Rows are `step` bytes apart, and pixels
// are packed BGR. The parameters stand in the order that OpenCV uses for its own kernels.

__kernel void grayscale(__global uchar* picture, int step, int offset, int rows, int cols) {
  // TASK: store this work-item's (B + G + R) / 3 in all three channels, if it lies in the view
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= cols || y >= rows) {
    return;
  }
  __global uchar* row = picture + offset + y * step;
  const int3 colour = convert_int3(vload3(x, row));
  const uchar grey = (colour.x + colour.y + colour.z) / 3;
  vstore3((uchar3)grey, x, row);
  // END
}

__kernel void negaposi(__global uchar* picture, int step, int offset, int rows, int cols) {
  // TASK: store 255 - v for this work-item's B, G and R, if it lies in the view
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= cols || y >= rows) {
    return;
  }
  __global uchar* row = picture + offset + y * step;
  vstore3((uchar3)255 - vload3(x, row), x, row);
  // END
}
