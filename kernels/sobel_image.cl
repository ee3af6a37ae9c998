// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// A sampler says how to read an image: in which units, what lies beyond its edges, and whether
// to blend between pixels.
// This takes about 2 lines.
TODO("declare a __constant sampler_t: coordinates in pixels, clamped to the edge, no blending");

// The colour at (x, y), from 0 to 1. Beyond an edge it is that of the nearest pixel inside.
float3 colour_at(__read_only image2d_t picture, int x, int y) {
  TODO("read the pixel with read_imagef, and return its R, G and B");  // about 1 line
  return (float3)0.0f;
}

// One work-item for each pixel.
__kernel void sobel_image(__read_only image2d_t input, __write_only image2d_t output) {
  // This takes about 5 lines.
  TODO("find this work-item's x and y, and return if they lie outside the output");

  TODO("read the eight neighbours, and weigh them into the gradients gx and gy");  // about 10 lines

  TODO("write the gradient's length as an opaque pixel with write_imagef");  // about 2 lines
}
