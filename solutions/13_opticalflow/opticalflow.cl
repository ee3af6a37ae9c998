__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// The brightness of a pixel, from 0 to 1.
float grey_at(__read_only image2d_t frame, int2 pixel) {
  // TASK: return the mean of the pixel's R, G and B
  const float4 colour = read_imagef(frame, clamped, pixel);
  return (colour.x + colour.y + colour.z) / 3.0f;
  // GIVEN: return 0.0f;
  // END
}

// How much brighter the frame is `offset` pixels to the right than to the left, and below than
// above.
float2 gradient_at(__read_only image2d_t frame, int2 pixel, int offset) {
  // TASK: return the two differences
  const int2 right = (int2)(offset, 0);
  const int2 down = (int2)(0, offset);
  return (float2)(grey_at(frame, pixel + right) - grey_at(frame, pixel - right),
                  grey_at(frame, pixel + down) - grey_at(frame, pixel - down));
  // GIVEN: return (float2)0.0f;
  // END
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
  // TASK: work out the motion from both frames' gradients and the change in brightness
  const float2 gradient = gradient_at(prev, pixel, offset) + gradient_at(curr, pixel, offset);
  const float darkening = grey_at(prev, pixel) - grey_at(curr, pixel);
  float2 motion = scale * darkening * (gradient / sqrt(dot(gradient, gradient) + lambda));
  // END

  // TASK: drop a motion shorter than the threshold, and write its four parts, none below 0
  if (length(motion) < threshold) {
    motion = (float2)0.0f;
  }
  write_imagef(output, pixel, fmax((float4)(motion.x, -motion.x, motion.y, -motion.y), 0.0f));
  // END
}
