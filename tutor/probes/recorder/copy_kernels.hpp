// The kernels that the copy rate is measured with, in `bench` and in the peers' benchmark.
#pragma once

#include <array>
#include <cstddef>

namespace tutor::recorder {

// A GPU is fastest with 16 bytes for each work-item, and a CPU often with a whole cache line.
constexpr const char* copy_source = R"(
__kernel void copy16(__global const uint4* from, __global uint4* to) {
  to[get_global_id(0)] = from[get_global_id(0)];
}
__kernel void copy64(__global const uint16* from, __global uint16* to) {
  to[get_global_id(0)] = from[get_global_id(0)];
})";

struct CopyKernel {
  const char* name;
  std::size_t item_bytes;
};
constexpr std::array<CopyKernel, 2> copy_kernels = {{{"copy16", 16}, {"copy64", 64}}};

}  // namespace tutor::recorder
