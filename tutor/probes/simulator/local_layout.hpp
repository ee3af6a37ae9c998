// Oclgrind starts every __local array at address 0. A GPU puts them one after another.
#pragma once

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::simulator {

struct LocalArray {
  Count start = 0;
  bool is_declared = false;  // In the kernel, as opposed to an argument.
};

struct LocalLayout {
  std::map<size_t, LocalArray> arrays;  // By Oclgrind's buffer, which is the same in every group.
  Count bytes = 0;
};

LocalLayout local_layout(const oclgrind::Kernel& kernel, const oclgrind::WorkGroup& group);

}  // namespace tutor::simulator
