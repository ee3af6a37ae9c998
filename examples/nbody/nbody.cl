// What `other` adds to the acceleration at `position`. A body's .w is its mass.
float3 pull(float3 position, float4 other, float softening) {
  // TASK: return mass * d / (|d|^2 + softening^2)^(3/2), where d points at the other body
  const float3 d = other.xyz - position;
  const float inverse = rsqrt(dot(d, d) + softening * softening);
  return other.w * inverse * inverse * inverse * d;
  // GIVEN: return (float3)0.0f;
  // END
}

// One work-item for each body. `tile` holds one body for each work-item of a group.
__kernel void nbody(__global const float4* bodies, __global float* accelerations, int count,
                    float softening, __local float4* tile) {
  // TASK: load the bodies a tile at a time, and add up their pulls on this one
  const int i = get_global_id(0);
  const int lane = get_local_id(0);
  const int lanes = get_local_size(0);
  const float3 position = bodies[min(i, count - 1)].xyz;  // Spare work-items help to load.
  float3 sum = 0.0f;
  for (int first = 0; first < count; first += lanes) {
    tile[lane] = first + lane < count ? bodies[first + lane] : 0.0f;  // No mass, no pull.
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < lanes; ++j) {
      sum += pull(position, tile[j], softening);
    }
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read this tile before any overwrites it.
  }
  if (i < count) {
    vstore3(sum, i, accelerations);
  }
  // END
}
