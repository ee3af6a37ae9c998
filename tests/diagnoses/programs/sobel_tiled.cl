// Sobel from a tile in local memory, for work-groups of up to 16 x 16.
__kernel void sobel(__global const uchar4* input, __global uchar4* output, int width, int height) {
  __local float4 tile[18][18];
  const int2 id = (int2)(get_local_id(0), get_local_id(1));
  const int2 size = (int2)(get_local_size(0), get_local_size(1));
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const bool is_spare = pixel.x >= width || pixel.y >= height;

  for (int row = id.y; row < size.y + 2; row += size.y) {
    for (int column = id.x; column < size.x + 2; column += size.x) {
      const int x = clamp(pixel.x - id.x + column - 1, 0, width - 1);
      const int y = clamp(pixel.y - id.y + row - 1, 0, height - 1);
      tile[row][column] = convert_float4(input[y * width + x]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (is_spare) {
    return;
  }

  float4 gx = 0.0f;
  float4 gy = 0.0f;
  for (int k = 0; k < 3; ++k) {
    const float weight = k == 1 ? 2.0f : 1.0f;
    gx += weight * (tile[id.y + k][id.x + 2] - tile[id.y + k][id.x]);
    gy += weight * (tile[id.y + 2][id.x + k] - tile[id.y][id.x + k]);
  }
  output[pixel.y * width + pixel.x] = (uchar4)(convert_uchar3_sat_rte(hypot(gx, gy).xyz), 255);
}
