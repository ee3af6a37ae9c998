// What each kernel's arguments stand at, and which of them are memory objects or samplers.
#pragma once

#include <map>

#include "tutor/probes/recorder/call.hpp"

namespace tutor::recorder {

struct KernelArgument {
  enum class Kind { value, memory, sampler, released };

  Kind kind = Kind::value;
  size_t size = 0;
  std::string bytes;  // Empty if the value is null.
  void* handle = nullptr;
};

using KernelArguments = std::map<cl_uint, KernelArgument>;

void remember_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value);
// For a kernel that is new: drivers reuse handles.
void forget_arguments(cl_kernel kernel);
KernelArguments arguments_of(cl_kernel kernel);

// For a retain or a release. Any other object than those two is ignored.
void count_reference(void* handle, int change);

}  // namespace tutor::recorder
