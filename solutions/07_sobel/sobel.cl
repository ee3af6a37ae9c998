// The colour at (x, y). Beyond an edge it is that of the nearest pixel inside.
float3 colour_at(__global const uchar4* picture, int width, int height, int x, int y) {
  // TASK: clamp x and y into the picture, and return that pixel's R, G and B as a float3
  const int inside_x = clamp(x, 0, width - 1);
  const int inside_y = clamp(y, 0, height - 1);
  return convert_float3(picture[inside_y * width + inside_x].xyz);
  // GIVEN: return (float3)0.0f;
  // END
}

// One work-item for each pixel.
__kernel void sobel(__global const uchar4* input, __global uchar4* output, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  // TASK: read the eight neighbours, and weigh them into the gradients gx and gy
  const float3 top_left = colour_at(input, width, height, x - 1, y - 1);
  const float3 top = colour_at(input, width, height, x, y - 1);
  const float3 top_right = colour_at(input, width, height, x + 1, y - 1);
  const float3 left = colour_at(input, width, height, x - 1, y);
  const float3 right = colour_at(input, width, height, x + 1, y);
  const float3 bottom_left = colour_at(input, width, height, x - 1, y + 1);
  const float3 bottom = colour_at(input, width, height, x, y + 1);
  const float3 bottom_right = colour_at(input, width, height, x + 1, y + 1);

  const float3 gx = (top_right - top_left) + 2.0f * (right - left) + (bottom_right - bottom_left);
  const float3 gy = (bottom_left - top_left) + 2.0f * (bottom - top) + (bottom_right - top_right);
  // END

  // TASK: write the gradient's length, rounded and capped at 255, as an opaque pixel
  const float3 strength = sqrt(gx * gx + gy * gy);  // Up to 1140, so the conversion saturates.
  output[y * width + x] = (uchar4)(convert_uchar3_sat_rte(strength), 255);
  // END
}
