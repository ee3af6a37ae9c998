// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// The brightness of a pixel, from 0 to 1.
float grey_at(__read_only image2d_t frame, int2 pixel) {
  TODO("return the mean of the pixel's R, G and B");  // about 2 lines
  return 0.0f;
}

// How much brighter the frame is `offset` pixels to the right than to the left, and below than
// above.
float2 gradient_at(__read_only image2d_t frame, int2 pixel, int offset) {
  TODO("return the two differences");  // about 4 lines
  return (float2)0.0f;
}

// One work-item for each pixel. The output holds the motion to the right, left, down and up.
__kernel void opticalflow(__read_only image2d_t prev, __read_only image2d_t curr,
                          __write_only image2d_t output, float scale, int offset, float lambda,
                          float threshold) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= get_image_dim(output))) {
    return;
  }

  // A pixel gets darker when the picture moves towards its brighter side.
  // This takes about 3 lines.
  TODO("work out the motion from both frames' gradients and the change in brightness");

  // This takes about 4 lines.
  TODO("drop a motion shorter than the threshold, and write its four parts, none below 0");
}
