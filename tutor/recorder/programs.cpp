// Programs, kernels and their arguments.
#include <algorithm>
#include <array>
#include <cstring>

#include "tutor/recorder/timing.hpp"

namespace tutor::recorder {

REAL(clGetProgramBuildInfo);

namespace {

// The text that one of the clGet*Info calls answers, given the arguments before the size.
template <typename Ask, typename... Subject>
std::string text_from(Ask ask, Subject... subject) {
  size_t size = 0;
  if (ask(subject..., 0, nullptr, &size) != CL_SUCCESS) {
    return "";
  }
  std::string text(size, '\0');
  ask(subject..., size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

std::string build_log(cl_program program) {
  std::array<cl_device_id, 16> devices = {};
  clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(devices), devices.data(), nullptr);
  return devices[0] != nullptr
             ? text_from(__real_clGetProgramBuildInfo, program, devices[0], CL_PROGRAM_BUILD_LOG)
             : "";
}

// "float* input;int count;"
std::string parameters_of(cl_kernel kernel) {
  cl_uint count = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof(count), &count, nullptr);
  std::string list;
  for (cl_uint i = 0; i < count; ++i) {
    list += text_from(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_NAME) + " " +
            text_from(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_NAME) + ";";
  }
  return list;
}

cl_uint after_swap(cl_uint index) {
  const auto second = static_cast<cl_uint>(setting(protocol::swapped_argument));
  return second != 0 && (index == second || index == second - 1) ? 2 * second - 1 - index : index;
}

}  // namespace

WRAP(cl_program, clCreateProgramWithSource)
(cl_context context, cl_uint count, const char** strings, const size_t* lengths, cl_int* status) {
  Call call("clCreateProgramWithSource");
  return call.create(status, [&](cl_int* real_status) {
    cl_program program =
        __real_clCreateProgramWithSource(context, count, strings, lengths, real_status);
    if (program != nullptr) {
      std::string source;
      for (cl_uint i = 0; i < count; ++i) {
        source.append(strings[i],
                      lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(strings[i]));
      }
      call.note("source", source);
    }
    return program;
  });
}

WRAP(cl_int, clBuildProgram)
(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
 void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  const std::string own_options = options != nullptr ? options : "";
  const std::string with_names = own_options + " -cl-kernel-arg-info";  // For parameters_of().
  Call call("clBuildProgram");
  return call.note("object", program).note("options", own_options).make([&] {
    const cl_int status =
        __real_clBuildProgram(program, count, devices, with_names.c_str(), notify, data);
    call.note("log", build_log(program));
    return status;
  });
}

WRAP(cl_int, clCompileProgram)
(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
 cl_uint header_count, const cl_program* headers, const char** header_names,
 void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  Call call("clCompileProgram");
  return call.note("object", program).make([&] {
    const cl_int status = __real_clCompileProgram(program, count, devices, options, header_count,
                                                  headers, header_names, notify, data);
    call.note("log", build_log(program));
    return status;
  });
}

// The rarer ways to make an object are on record too. Drivers reuse handles, so the release of an
// unknown object would look like the second release of an earlier one.
WRAP(cl_program, clLinkProgram)
(cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
 cl_uint part_count, const cl_program* parts, void(CL_CALLBACK* notify)(cl_program, void*),
 void* data, cl_int* status) {
  Call call("clLinkProgram");
  call.note("object", part_count != 0 && parts != nullptr ? parts[0] : nullptr);
  return call.create(status, [&](cl_int* real_status) {
    return __real_clLinkProgram(context, count, devices, options, part_count, parts, notify, data,
                                real_status);
  });
}

WRAP(cl_program, clCreateProgramWithBinary)
(cl_context context, cl_uint count, const cl_device_id* devices, const size_t* lengths,
 const unsigned char** binaries, cl_int* statuses, cl_int* status) {
  return Call("clCreateProgramWithBinary").create(status, [&](cl_int* real_status) {
    return __real_clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses,
                                            real_status);
  });
}

WRAP(cl_int, clGetProgramBuildInfo)
(cl_program program, cl_device_id device, cl_program_build_info question, size_t room, void* answer,
 size_t* size) {
  return Call("clGetProgramBuildInfo").make([&] {
    return __real_clGetProgramBuildInfo(program, device, question, room, answer, size);
  });
}

WRAP(cl_kernel, clCreateKernel)(cl_program program, const char* name, cl_int* status) {
  Call call("clCreateKernel");
  call.note("object", program).note("name", std::string(name != nullptr ? name : ""));
  return call.create(status, [&](cl_int* real_status) {
    cl_kernel kernel = __real_clCreateKernel(program, name, real_status);
    if (kernel != nullptr) {
      call.note("parameters", parameters_of(kernel));
    } else if (*real_status == CL_INVALID_KERNEL_NAME) {
      call.note("available", text_from(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
    }
    return kernel;
  });
}

WRAP(cl_int, clCreateKernelsInProgram)
(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count_out) {
  cl_uint own_count = 0;
  cl_uint* count = count_out != nullptr ? count_out : &own_count;
  const cl_int status = Call("clCreateKernelsInProgram").note("object", program).make([&] {
    return __real_clCreateKernelsInProgram(program, room, kernels, count);
  });
  for (cl_uint i = 0; status == CL_SUCCESS && kernels != nullptr && i < *count; ++i) {
    Call("clCreateKernelsInProgram")
        .note("object", program)
        .note("name", text_from(clGetKernelInfo, kernels[i], CL_KERNEL_FUNCTION_NAME))
        .note("parameters", parameters_of(kernels[i]))
        .note("made", kernels[i])
        .note("status", status)
        .save();
  }
  return status;
}

WRAP(cl_int, clSetKernelArg)(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  Call call("clSetKernelArg");
  return call.note("object", kernel)
      .note("index", index)
      .note("size", size)
      .note("pointer", value)
      .make([&] {
        const cl_int status = __real_clSetKernelArg(kernel, after_swap(index), size, value);
        if (status == CL_SUCCESS) {
          remember_argument(kernel, index, size, value);
        }
        if (status == CL_SUCCESS && value != nullptr) {
          std::uint64_t bits = 0;
          std::memcpy(&bits, value, std::min(size, sizeof(bits)));
          call.note("value", bits);
        }
        return status;
      });
}

}  // namespace tutor::recorder
