// Programs, kernels and their arguments.
#include <algorithm>
#include <array>
#include <cstring>

#include "tutor/probes/recorder/arguments.hpp"
#include "tutor/probes/recorder/files.hpp"
#include "tutor/probes/recorder/program_texts.hpp"

namespace tutor::recorder {

namespace {

std::string build_log(cl_program program) {
  std::array<cl_device_id, 16> devices = {};
  clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(devices), devices.data(), nullptr);
  return devices[0] != nullptr
             ? text_from(REAL(clGetProgramBuildInfo), program, devices[0], CL_PROGRAM_BUILD_LOG)
             : "";
}

// "float* input;int count;"
std::string parameters_of(cl_kernel kernel) {
  cl_uint count = 0;
  clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof(count), &count, nullptr);
  std::string list;
  for (cl_uint i = 0; i < count; ++i) {
    // PoCL renames whatever is called like a built-in function, such as `step`.
    const std::string name = text_from(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_NAME);
    list += text_from(clGetKernelArgInfo, kernel, i, CL_KERNEL_ARG_TYPE_NAME) + " " +
            name.substr(name.rfind("_cl_", 0) == 0 ? 4 : 0) + ";";
  }
  return list;
}

void note_new_kernel(Call& call, cl_kernel kernel) {
  call.note(field::parameters, parameters_of(kernel));
  forget_arguments(kernel);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status,
                        const std::function<cl_kernel(cl_int*)>& real) {
  Call call("clCreateKernel");
  call.note(field::object, program).note(field::name, std::string(name != nullptr ? name : ""));
  return call.create(status, [&](cl_int* real_status) {
    cl_kernel kernel = real(real_status);
    if (kernel != nullptr) {
      note_new_kernel(call, kernel);
    } else if (*real_status == CL_INVALID_KERNEL_NAME) {
      call.note(field::available, text_from(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES));
    }
    return kernel;
  });
}

// Oclgrind builds OpenCL C 1.2 and 2.0 alone. Nearly all that is written for another is one of
// them.
std::vector<std::string> options_to_try(const std::string& options) {
  const std::string flag = "-cl-std=";
  const size_t start = options.find(flag);
  if (start == std::string::npos || setting(protocol::simulated) == 0) {
    return {options};
  }
  const size_t length = options.find(' ', start) - start;
  return {std::string(options).replace(start, length, flag + "CL1.2"),
          std::string(options).replace(start, length, flag + "CL2.0")};
}

cl_program without_source(cl_program program) {
  remember_source(program, "");
  return program;
}

}  // namespace

WRAP(cl_program, clCreateProgramWithSource)
(cl_context context, cl_uint count, const char** strings, const size_t* lengths, cl_int* status) {
  Call call("clCreateProgramWithSource");
  return call.create(status, [&](cl_int* real_status) {
    cl_program program =
        REAL(clCreateProgramWithSource)(context, count, strings, lengths, real_status);
    if (program != nullptr) {
      std::string source;
      for (cl_uint i = 0; i < count; ++i) {
        source.append(strings[i],
                      lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(strings[i]));
      }
      call.note(field::source, source)
          .note(field::has_lengths, lengths != nullptr && lengths[0] != 0);
      remember_source(program, source);
    }
    return program;
  });
}

WRAP(cl_int, clBuildProgram)
(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
 void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  const std::string own_options = options != nullptr ? options : "";
  Call call("clBuildProgram");
  return call.note(field::object, program).note(field::options, own_options).make([&] {
    remember_build(program, own_options);
    cl_int status = CL_BUILD_PROGRAM_FAILURE;
    for (const std::string& tried : options_to_try(own_options)) {
      if (status == CL_BUILD_PROGRAM_FAILURE) {
        const std::string with_names = tried + protocol::added_build_options;
        status = REAL(clBuildProgram)(program, count, devices, with_names.c_str(), notify, data);
      }
    }
    call.note(field::log, build_log(program));
    return status;
  });
}

WRAP(cl_int, clCompileProgram)
(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
 cl_uint header_count, const cl_program* headers, const char** header_names,
 void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  Call call("clCompileProgram");
  return call.note(field::object, program).make([&] {
    remember_build(program, options != nullptr ? options : "", header_count, headers, header_names);
    const cl_int status = REAL(clCompileProgram)(program, count, devices, options, header_count,
                                                 headers, header_names, notify, data);
    call.note(field::log, build_log(program));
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
  call.note(field::object, part_count != 0 && parts != nullptr ? parts[0] : nullptr);
  return call.create(status, [&](cl_int* real_status) {
    cl_program program = REAL(clLinkProgram)(context, count, devices, options, part_count, parts,
                                             notify, data, real_status);
    remember_link(program, program != nullptr ? part_count : 0, parts);
    return program;
  });
}

WRAP(cl_program, clCreateProgramWithBinary)
(cl_context context, cl_uint count, const cl_device_id* devices, const size_t* lengths,
 const unsigned char** binaries, cl_int* statuses, cl_int* status) {
  return Call("clCreateProgramWithBinary").create(status, [&](cl_int* real_status) {
    return without_source(REAL(clCreateProgramWithBinary)(context, count, devices, lengths,
                                                          binaries, statuses, real_status));
  });
}

WRAP(cl_program, clCreateProgramWithIL)
(cl_context context, const void* code, size_t length, cl_int* status) {
  return Call("clCreateProgramWithIL").create(status, [&](cl_int* real_status) {
    return without_source(REAL(clCreateProgramWithIL)(context, code, length, real_status));
  });
}

WRAP(cl_int, clGetProgramBuildInfo)
(cl_program program, cl_device_id device, cl_program_build_info question, size_t room, void* answer,
 size_t* size) {
  return Call("clGetProgramBuildInfo").make([&] {
    return REAL(clGetProgramBuildInfo)(program, device, question, room, answer, size);
  });
}

WRAP(cl_kernel, clCreateKernel)(cl_program program, const char* name, cl_int* status) {
  return create_kernel(program, name, status, [&](cl_int* real_status) {
    return REAL(clCreateKernel)(program, name, real_status);
  });
}

WRAP(cl_int, clCreateKernelsInProgram)
(cl_program program, cl_uint room, cl_kernel* kernels, cl_uint* count_out) {
  cl_uint own_count = 0;
  cl_uint* count = count_out != nullptr ? count_out : &own_count;
  const cl_int status = Call("clCreateKernelsInProgram").note(field::object, program).make([&] {
    return REAL(clCreateKernelsInProgram)(program, room, kernels, count);
  });
  for (cl_uint i = 0; status == CL_SUCCESS && kernels != nullptr && i < *count; ++i) {
    Call call("clCreateKernelsInProgram");
    note_new_kernel(call, kernels[i]);
    call.note(field::object, program)
        .note(field::name, text_from(clGetKernelInfo, kernels[i], CL_KERNEL_FUNCTION_NAME))
        .note(field::made, kernels[i])
        .note(field::status, status)
        .save();
  }
  return status;
}

WRAP(cl_int, clSetKernelArg)(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  Call call("clSetKernelArg");
  return call.note(field::object, kernel)
      .note(field::index, index)
      .note(field::size, size)
      .note(field::pointer, value)
      .make([&] {
        // The driver goes first, so that a bad pointer is its to refuse.
        const cl_int status = REAL(clSetKernelArg)(kernel, index, size, value);
        if (status != CL_SUCCESS) {
          return status;
        }
        remember_argument(kernel, index, size, value);
        std::uint64_t bits = 0;
        if (value != nullptr) {
          std::memcpy(&bits, value, std::min(size, sizeof(bits)));
        }
        call.note(field::value, bits);
        return status;
      });
}

extern "C" decltype(clRetainProgram) __wrap_clRetainProgram, __wrap_clReleaseProgram;

// It is on record as OpenCL 1.2's calls, and an exercise's is made of them, for Oclgrind's sake.
// Any other program gets the driver's own clone, with the arguments that the recorder does not
// know.
WRAP(cl_kernel, clCloneKernel)(cl_kernel model, cl_int* status) {
  auto* program = info<cl_program>(clGetKernelInfo, model, CL_KERNEL_PROGRAM);
  const std::string name = text_from(clGetKernelInfo, model, CL_KERNEL_FUNCTION_NAME);
  __wrap_clRetainProgram(program);  // The program's own reference may be gone.
  cl_kernel kernel = create_kernel(program, name.c_str(), status, [&](cl_int* real_status) {
    return is_observing() ? REAL(clCloneKernel)(model, real_status)
                          : REAL(clCreateKernel)(program, name.c_str(), real_status);
  });
  __wrap_clReleaseProgram(program);
  for (const auto& [index, argument] : arguments_of(kernel != nullptr ? model : nullptr)) {
    if (is_observing() && argument.kind == KernelArgument::Kind::released) {
      continue;
    }
    const char* value = argument.bytes.empty() ? nullptr : argument.bytes.data();
    const cl_int result = __wrap_clSetKernelArg(kernel, index, argument.size, value);
    if (result != CL_SUCCESS && status != nullptr) {
      *status = result;
    }
  }
  return kernel;
}

}  // namespace tutor::recorder
