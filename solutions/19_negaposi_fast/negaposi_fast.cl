// One work-item for every four pixels. A pixel is read as one uint, so four are a uint4: 16 bytes.
__kernel void negaposi_fast(__global const uint* input, __global uint* output, int pixel_count) {
  // TASK: make the uint whose XOR with a pixel inverts R, G and B, and keeps alpha
  // For a byte, 255 - v is v with every bit flipped.
  const uint colour_bits = as_uint((uchar4)(255, 255, 255, 0));
  // END

  // TASK: invert this work-item's four pixels as one uint4, or one by one if fewer are left
  const int item = get_global_id(0);
  if (4 * item + 4 <= pixel_count) {
    // A uint4 must lie at a multiple of 16 bytes. The start of a buffer always does.
    __global const uint4* wide_input = (__global const uint4*)input;
    __global uint4* wide_output = (__global uint4*)output;
    wide_output[item] = wide_input[item] ^ colour_bits;
  } else {
    for (int i = 4 * item; i < pixel_count; ++i) {
      output[i] = input[i] ^ colour_bits;
    }
  }
  // END
}
