// The program sees one platform with one device: the one that the checker imposes.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "tutor/probes/recorder/call.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::recorder {

namespace {

struct Choice {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
};

bool has_imposed_name(cl_device_id device) {
  const char* wanted = std::getenv(protocol::device_name);
  std::array<char, 1024> name = {};
  REAL(clGetDeviceInfo)(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
  return wanted == nullptr || std::string(wanted) == name.data();
}

// By name, since a sandbox may show fewer devices; the position tells twins apart.
Choice find_imposed() {
  std::array<cl_platform_id, 64> platforms = {};
  REAL(clGetPlatformIDs)(platforms.size(), platforms.data(), nullptr);
  Choice choice;
  long position = 0;
  for (size_t p = 0; p < platforms.size() && platforms[p] != nullptr; ++p) {
    std::array<cl_device_id, 64> devices = {};
    REAL(clGetDeviceIDs)(platforms[p], CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
    for (size_t d = 0; d < devices.size() && devices[d] != nullptr; ++d, ++position) {
      const bool preferred =
          choice.device == nullptr || position == setting(protocol::device_position);
      if (preferred && has_imposed_name(devices[d])) {
        choice = {platforms[p], devices[d]};
      }
    }
  }
  return choice;
}

const Choice& imposed() {
  static const Choice choice = find_imposed();
  return choice;
}

bool is_of_type(cl_device_type type) {
  const cl_device_type own = setting(protocol::device_type) | CL_DEVICE_TYPE_DEFAULT;
  return imposed().device != nullptr && ((type & own) != 0 || setting(protocol::any_type) != 0);
}

template <typename Item>
cl_int list_only(Item item, cl_uint room, Item* list, cl_uint* count) {
  if (list != nullptr ? room == 0 : count == nullptr) {
    return CL_INVALID_VALUE;
  }
  if (list != nullptr) {
    *list = item;
  }
  if (count != nullptr) {
    *count = 1;
  }
  return CL_SUCCESS;
}

void limit_group_sizes(void* answer, size_t count) {
  const auto limit = static_cast<size_t>(setting(protocol::max_group));
  auto* sizes = static_cast<size_t*>(answer);
  for (size_t i = 0; limit != 0 && i < count; ++i) {
    sizes[i] = std::min(sizes[i], limit);
  }
}

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

}  // namespace

WRAP(cl_int, clGetPlatformIDs)(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  return Call("clGetPlatformIDs").note(field::room, room).make([&] {
    constexpr cl_int no_platform = -1001;
    return imposed().platform == nullptr ? no_platform
                                         : list_only(imposed().platform, room, platforms, count);
  });
}

WRAP(cl_int, clGetDeviceIDs)
(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
 cl_uint* count) {
  return Call("clGetDeviceIDs").note(field::device_type, type).note(field::room, room).make([&] {
    if (count != nullptr) {
      *count = 0;
    }
    if (platform != nullptr && platform != imposed().platform) {
      return CL_INVALID_PLATFORM;
    }
    return is_of_type(type) ? list_only(imposed().device, room, devices, count)
                            : CL_DEVICE_NOT_FOUND;
  });
}

WRAP(cl_int, clGetDeviceInfo)
(cl_device_id device, cl_device_info question, size_t room, void* answer, size_t* size) {
  const cl_int status = QUERY(clGetDeviceInfo, device, question);
  if (status == CL_SUCCESS && answer != nullptr) {
    if (question == CL_DEVICE_TYPE) {  // Oclgrind would claim to be every type at once.
      *static_cast<cl_device_type*>(answer) = setting(protocol::device_type);
    } else if (question == CL_DEVICE_MAX_WORK_GROUP_SIZE) {
      limit_group_sizes(answer, 1);
    } else if (question == CL_DEVICE_MAX_WORK_ITEM_SIZES) {
      limit_group_sizes(answer, 3);
    } else if (question == CL_DEVICE_LOCAL_MEM_SIZE && setting(protocol::local_bytes) != 0) {
      auto& bytes = *static_cast<cl_ulong*>(answer);
      bytes = std::min<cl_ulong>(bytes, setting(protocol::local_bytes));
    } else if (question == CL_DEVICE_MAX_COMPUTE_UNITS && setting(protocol::as_model) != 0) {
      *static_cast<cl_uint*>(answer) = gpu::multiprocessors;
    }
  }
  return status;
}

WRAP(cl_int, clGetPlatformInfo)
(cl_platform_id platform, cl_platform_info question, size_t room, void* answer, size_t* size) {
  return QUERY(clGetPlatformInfo, platform, question);
}

WRAP(cl_int, clGetKernelWorkGroupInfo)
(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info question, size_t room,
 void* answer, size_t* size) {
  const cl_int status = QUERY(clGetKernelWorkGroupInfo, kernel, device, question);
  if (status == CL_SUCCESS && answer != nullptr && setting(protocol::as_model) != 0 &&
      question == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE) {
    *static_cast<size_t*>(answer) = warp_size;
  }
  if (status == CL_SUCCESS && answer != nullptr &&
      (question == CL_KERNEL_WORK_GROUP_SIZE ||
       question == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)) {
    limit_group_sizes(answer, 1);
  }
  return status;
}

WRAP(cl_context, clCreateContext)
(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices, Notify notify,
 void* data, cl_int* status) {
  return Call("clCreateContext").create(status, [&](cl_int* real_status) {
    return REAL(clCreateContext)(properties, count, devices, notify, data, real_status);
  });
}

WRAP(cl_context, clCreateContextFromType)
(const cl_context_properties* properties, cl_device_type type, Notify notify, void* data,
 cl_int* status) {
  return Call("clCreateContextFromType")
      .note(field::device_type, type)
      .create(status, [&](cl_int* real_status) {
        *real_status = CL_DEVICE_NOT_FOUND;
        return is_of_type(type) ? REAL(clCreateContext)(properties, 1, &imposed().device, notify,
                                                        data, real_status)
                                : nullptr;
      });
}

}  // namespace tutor::recorder
