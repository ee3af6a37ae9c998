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

  // TASK: find where this pixel's ray crosses the plane through the middle of the cube
  const float pixel_width = sqrt(3.0f) / min(size.x, size.y);
  const float2 on_screen = (convert_float2(pixel) + 0.5f - 0.5f * convert_float2(size)) * pixel_width;
  const float3 origin = 0.5f + on_screen.x * right + on_screen.y * down;
  // END

  // The ray is in the cube while it is between all three pairs of faces. For a pair that it runs
  // parallel to, the division by zero gives infinities, which say just that: always, or never.
  // TASK: find how far along the ray the last pair is entered, and the first pair is left
  const float3 to_low_faces = (0.0f - origin) / forward;
  const float3 to_high_faces = (1.0f - origin) / forward;
  const float3 entering = fmin(to_low_faces, to_high_faces);
  const float3 leaving = fmax(to_low_faces, to_high_faces);
  const float first = fmax(entering.x, fmax(entering.y, entering.z));
  const float last = fmin(leaving.x, fmin(leaving.y, leaving.z));
  // END

  // TASK: write both points; for a ray that misses, write the same point twice
  const bool hits = first < last;
  write_imagef(entries, pixel, (float4)(hits ? origin + first * forward : origin, 0.0f));
  write_imagef(exits, pixel, (float4)(hits ? origin + last * forward : origin, 0.0f));
  // END
}

// The volume's value at a point of the unit cube. `size` is (width, height, depth).
float value_at(__global const float* volume, int3 size, float3 point) {
  // TASK: blend the eight voxels around the point, whose centres lie at 0.5; clamp at the edges
  const float3 position = point * convert_float3(size) - 0.5f;
  const int3 corner = convert_int3(floor(position));
  const float3 fraction = position - floor(position);
  const int3 stride = (int3)(1, size.x, size.x * size.y);
  const int3 low = clamp(corner, (int3)0, size - 1) * stride;
  const int3 high = clamp(corner + 1, (int3)0, size - 1) * stride;
  // The cell's four edges along x. Blending along x, y and z halves the values three times.
  const int4 edge = (int4)(low.y, high.y, low.y, high.y) + (int4)(low.zz, high.zz);
  const int4 l = edge + low.x;
  const int4 r = edge + high.x;
  const float4 left = (float4)(volume[l.x], volume[l.y], volume[l.z], volume[l.w]);
  const float4 right = (float4)(volume[r.x], volume[r.y], volume[r.z], volume[r.w]);
  const float4 along_x = mix(left, right, fraction.x);
  const float2 along_y = mix(along_x.even, along_x.odd, fraction.y);
  return mix(along_y.x, along_y.y, fraction.z);
  // GIVEN: return 0.0f;
  // END
}

// What matter of this value is like: the R, G and B that it emits, and the light that it passes.
// A linear sampler will not do here: a GPU's blends in 256 steps, too few for values up to 10.
float4 matter_of(__read_only image1d_t transfer, float value) {
  // TASK: read the two rows around the value, and blend them
  const float position = value * (get_image_width(transfer) - 1);
  const int row = (int)position;
  return mix(read_imagef(transfer, clamped, row), read_imagef(transfer, clamped, row + 1),
             position - row);
  // GIVEN: return (float4)0.0f;
  // END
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

  // TASK: read the ray's two ends, and work out how many steps it takes
  const float3 entry = read_imagef(entries, clamped, pixel).xyz;
  const float3 ray = read_imagef(exits, clamped, pixel).xyz - entry;
  const float ray_length = length(ray);
  const int steps = (int)ceil(100.0f * ray_length - 1e-3f);
  // END

  // TASK: step along the ray until its end, or until less than 0.05 of the light gets through
  float3 colour = (float3)0.0f;
  float visibility = 1.0f;
  for (int i = 0; i < steps && visibility >= 0.05f; ++i) {
    const float step_length = ray_length / steps;  // In the loop, where steps cannot be 0.
    const float3 point = entry + ray * ((i + 0.5f) / steps);
    const float4 matter = matter_of(transfer, value_at(volume, volume_size, point));
    const float shading = shade ? shading_at(volume, volume_size, point, ray / ray_length) : 1.0f;
    visibility *= powr(clamp(matter.w, 0.01f, 1.0f), step_length);
    colour += visibility * shading * step_length * matter.xyz;
  }
  write_imagef(output, pixel, (float4)(colour, 1.0f));
  // END
}
