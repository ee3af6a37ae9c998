__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// One work-item for each pixel. The filter has 2 * radius + 1 rows of as many weights.
__kernel void convolution_image(__read_only image2d_t input, __write_only image2d_t output,
                                __constant float* filter, int radius) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= get_image_dim(output))) {
    return;
  }

  // TASK: sum weight * colour over the filter's square, and leave the edges to the sampler
  const int filter_width = 2 * radius + 1;
  float3 sum = (float3)0.0f;
  for (int j = -radius; j <= radius; ++j) {
    for (int i = -radius; i <= radius; ++i) {
      const float weight = filter[(radius + j) * filter_width + (radius + i)];
      sum += weight * read_imagef(input, clamped, pixel + (int2)(i, j)).xyz;
    }
  }
  // END

  // TASK: write the sum, with this pixel's own alpha
  const float alpha = read_imagef(input, clamped, pixel).w;
  write_imagef(output, pixel, (float4)(sum, alpha));
  // END
}
