// Times calls on CUDA's default stream, by the device's clock.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/timing.hpp"

namespace peers {

inline void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
  }
}

inline double cuda_median_ms(int repeats, const std::function<void()>& call) {
  std::vector<cudaEvent_t> marks(repeats + 1);
  for (cudaEvent_t& mark : marks) {
    check(cudaEventCreate(&mark));
  }
  for (cudaEvent_t mark : marks) {  // The call before the first mark warms up.
    call();
    check(cudaEventRecord(mark, nullptr));
  }
  check(cudaDeviceSynchronize());
  std::vector<double> times;
  for (int i = 0; i < repeats; ++i) {
    float ms = 0;
    check(cudaEventElapsedTime(&ms, marks[i], marks[i + 1]));
    times.push_back(ms);
  }
  std::for_each(marks.begin(), marks.end(), cudaEventDestroy);
  return common::median(times);
}

}  // namespace peers
