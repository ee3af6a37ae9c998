#include "tutor/probes/recorder/arguments.hpp"

#include <cstring>
#include <mutex>

#include "tutor/probes/recorder/saving.hpp"

namespace tutor::recorder {
namespace {

struct KnownObject {
  KernelArgument::Kind kind;
  int references = 1;
};

struct Arguments {
  std::mutex mutex;
  std::map<void*, KnownObject> objects;
  std::map<cl_kernel, KernelArguments> by_kernel;
};

}  // namespace

void note_new_object(cl_mem memory) {
  forget_mappings(memory);
  const std::lock_guard lock(lasting<Arguments>().mutex);
  lasting<Arguments>().objects[memory] = {KernelArgument::Kind::memory};
}

void note_new_object(cl_sampler sampler) {
  const std::lock_guard lock(lasting<Arguments>().mutex);
  lasting<Arguments>().objects[sampler] = {KernelArgument::Kind::sampler};
}

void count_reference(void* handle, int change) {
  auto& all = lasting<Arguments>();
  const std::lock_guard lock(all.mutex);
  if (const auto known = all.objects.find(handle); known != all.objects.end()) {
    known->second.references += change;
  }
}

void remember_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  KernelArgument argument = {KernelArgument::Kind::value, size};
  if (value != nullptr) {
    argument.bytes.assign(static_cast<const char*>(value), size);
  }
  if (value != nullptr && size == sizeof(argument.handle)) {
    std::memcpy(&argument.handle, value, size);
  }
  const std::lock_guard lock(lasting<Arguments>().mutex);
  lasting<Arguments>().by_kernel[kernel][index] = argument;
}

void forget_arguments(cl_kernel kernel) {
  const std::lock_guard lock(lasting<Arguments>().mutex);
  lasting<Arguments>().by_kernel.erase(kernel);
}

KernelArguments arguments_of(cl_kernel kernel) {
  auto& all = lasting<Arguments>();
  const std::lock_guard lock(all.mutex);
  KernelArguments arguments = all.by_kernel[kernel];
  for (auto& [index, argument] : arguments) {
    const auto known = all.objects.find(argument.handle);
    if (argument.handle != nullptr && known != all.objects.end()) {
      argument.kind =
          known->second.references > 0 ? known->second.kind : KernelArgument::Kind::released;
    }
  }
  return arguments;
}

}  // namespace tutor::recorder
