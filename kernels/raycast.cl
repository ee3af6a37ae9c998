// Replace each TODO line with your code. The host program stops while one is left.
#define TODO(task)

__constant sampler_t clamped =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// The first pass. One work-item for each pixel finds where its ray enters and leaves the unit cube.
__kernel void find_ends(__write_only image2d_t entries, __write_only image2d_t exits,
                        float3 forward, float3 right, float3 down) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(entries);
  if (any(pixel >= size)) {
    return;
  }

  // This takes about 3 lines.
  TODO("find where this pixel's ray crosses the plane through the middle of the cube");

  // The ray is in the cube while it is between all three pairs of faces. For a pair that it runs
  // parallel to, the division by zero gives infinities, which say just that: always, or never.
  // This takes about 6 lines.
  TODO("find how far along the ray the last pair is entered, and the first pair is left");

  TODO("write both points; for a ray that misses, write the same point twice");  // about 3 lines
}

// The volume's value at a point of the unit cube. `size` is (width, height, depth).
float value_at(__global const float* volume, int3 size, float3 point) {
  // This takes about 14 lines.
  TODO("blend the eight voxels around the point, whose centres lie at 0.5; clamp at the edges");
  return 0.0f;
}

// What matter of this value is like: the R, G and B that it emits, and the light that it passes.
// A linear sampler will not do here: a GPU's blends in 256 steps, too few for values up to 10.
float4 matter_of(__read_only image1d_t transfer, float value) {
  TODO("read the two rows around the value, and blend them");  // about 4 lines
  return (float4)0.0f;
}

// The share of its glow that a point shows: all of it where the volume is flat or faces the
// camera, and little where a steep surface is seen edge on.
float shading_at(__global const float* volume, int3 size, float3 point, float3 forward) {
  const float3 voxel = 1.0f / convert_float3(size);
  const float3 dx = (float3)(voxel.x, 0.0f, 0.0f);
  const float3 dy = (float3)(0.0f, voxel.y, 0.0f);
  const float3 dz = (float3)(0.0f, 0.0f, voxel.z);
  const float3 rise =
      (float3)(value_at(volume, size, point + dx) - value_at(volume, size, point - dx),
               value_at(volume, size, point + dy) - value_at(volume, size, point - dy),
               value_at(volume, size, point + dz) - value_at(volume, size, point - dz));
  const float3 gradient = rise / (2.0f * voxel);
  return (1.0f + fabs(dot(gradient, forward))) / (1.0f + length(gradient));
}

// The second pass. One work-item for each pixel gathers the light along its ray, front to back.
__kernel void march(__read_only image2d_t entries, __read_only image2d_t exits,
                    __global const float* volume, int3 volume_size,
                    __read_only image1d_t transfer, int shade, __write_only image2d_t output) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (any(pixel >= get_image_dim(output))) {
    return;
  }

  TODO("read the ray's two ends, and work out how many steps it takes");  // about 4 lines

  // This takes about 11 lines.
  TODO("step along the ray until its end, or until less than 0.05 of the light gets through");
}
