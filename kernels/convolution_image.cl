// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// One work-item for each pixel. The filter has 2 * radius + 1 rows of as many weights.
__kernel void convolution_image(__read_only image2d_t input, __write_only image2d_t output,
                                __constant float* filter, int radius) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= get_image_dim(output))) {
    return;
  }

  // This takes about 8 lines.
  TODO("sum weight * colour over the filter's square, and leave the edges to the sampler");

  TODO("write the sum, with this pixel's own alpha");  // about 2 lines
}
