// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

// One work-item for each output pixel. The sampler counts in pixels, whose centres lie at 0.5,
// 1.5 and so on. Whether it blends is the host's choice.
__kernel void resize(__read_only image2d_t input, __write_only image2d_t output, sampler_t sampler,
                     int flip) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 output_size = get_image_dim(output);
  if (any(pixel >= output_size)) {
    return;
  }

  // This takes about 5 lines.
  TODO("find this pixel's centre, upside down if flip is set, and scale it to the input");

  TODO("sample the input at that point, and write the pixel");  // about 1 line
}
