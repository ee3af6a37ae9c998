// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// The colour at (x, y). Beyond an edge it is that of the nearest pixel inside.
float3 colour_at(__global const uchar4* picture, int width, int height, int x, int y) {
  // This takes about 3 lines.
  TODO("clamp x and y into the picture, and return that pixel's R, G and B as a float3");
  return (float3)0.0f;
}

// One work-item for each pixel.
__kernel void sobel(__global const uchar4* input, __global uchar4* output, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  TODO("read the eight neighbours, and weigh them into the gradients gx and gy");  // about 10 lines

  // This takes about 2 lines.
  TODO("write the gradient's length, rounded and capped at 255, as an opaque pixel");
}
