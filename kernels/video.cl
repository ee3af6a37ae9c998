// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// The host picks one of these by its name. Each has one work-item for each pixel, and changes a
// frame of packed RGB in place.

__kernel void grayscale(__global uchar* frame, int pixel_count) {
  // This takes about 7 lines.
  TODO("store this work-item's (R + G + B) / 3 in all three channels, if it has a pixel");
}

__kernel void negaposi(__global uchar* frame, int pixel_count) {
  TODO("store 255 - v for this work-item's R, G and B, if it has a pixel");  // about 5 lines
}
