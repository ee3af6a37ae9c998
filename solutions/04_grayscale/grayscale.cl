// One work-item for each pixel of the ROI, which is width × height and starts `offset` bytes into
// the picture. Rows are `step` bytes apart.
//
// The pointer is to uchar, not uchar3: a uchar3 takes up four bytes, and these pixels take three.
__kernel void grayscale(__global uchar* picture, int step, int offset, int width, int height) {
  // TASK: find this work-item's x and y, and return if they lie outside the ROI
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  // END

  // TASK: load the pixel with vload3, and store its mean in all three channels with vstore3
  __global uchar* row = picture + offset + y * step;
  const int3 colour = convert_int3(vload3(x, row));  // As int, since the sum can reach 765.
  const uchar grey = (colour.x + colour.y + colour.z) / 3;
  vstore3((uchar3)grey, x, row);
  // END
}
