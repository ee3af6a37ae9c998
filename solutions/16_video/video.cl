// The host picks one of these by its name. Each has one work-item for each pixel, and changes a
// frame of packed RGB in place.

__kernel void grayscale(__global uchar* frame, int pixel_count) {
  // TASK: store this work-item's (R + G + B) / 3 in all three channels, if it has a pixel
  const int i = get_global_id(0);
  if (i >= pixel_count) {
    return;
  }
  const int3 colour = convert_int3(vload3(i, frame));
  const uchar grey = (colour.x + colour.y + colour.z) / 3;
  vstore3((uchar3)grey, i, frame);
  // END
}

__kernel void negaposi(__global uchar* frame, int pixel_count) {
  // TASK: store 255 - v for this work-item's R, G and B, if it has a pixel
  const int i = get_global_id(0);
  if (i >= pixel_count) {
    return;
  }
  vstore3((uchar3)255 - vload3(i, frame), i, frame);
  // END
}
