// How many steps z = z * z + c takes from 0 until |z| > 2, or `limit` if that comes first.
int escape_time(float2 c, int limit) {
  int steps = 0;
  // TASK: iterate, and count the steps
  float2 z = 0;
  while (steps < limit && z.x * z.x + z.y * z.y <= 4) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    ++steps;
  }
  // END
  return steps;
}

// Black inside the set. Outside, neighbouring counts get colours that differ.
uchar4 colour_of(int steps, int limit) {
  return steps == limit ? (uchar4)(0, 0, 0, 255)
                        : (uchar4)(steps * 5 % 256, steps * 11 % 256, 255 - steps * 3 % 256, 255);
}

// One work-item for each pixel. `pitch` is the distance from one pixel's point to the next.
__kernel void mandelbrot(__global uchar4* output, int width, int height, float2 centre, float pitch,
                         int limit) {
  // TASK: find this pixel's point c, and write its colour
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const float2 c = centre + pitch * (float2)(x - width / 2, height / 2 - y);
  output[y * width + x] = colour_of(escape_time(c, limit), limit);
  // END
}
