// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for every four pixels. A pixel is read as one uint, so four are a uint4: 16 bytes.
__kernel void negaposi_fast(__global const uint* input, __global uint* output, int pixel_count) {
  TODO("make the uint whose XOR with a pixel inverts R, G and B, and keeps alpha");  // about 1 line

  // This takes about 10 lines.
  TODO("invert this work-item's four pixels as one uint4, or one by one if fewer are left");
}
