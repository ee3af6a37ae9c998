// twins ROOT FOLDER save|run: Nsight Compute counts CUDA launches only, so every launch of
// launches.txt gets a twin in CUDA, made of the very PTX that NVIDIA's OpenCL driver compiles.
//
//   save  runs each launch through OpenCL, and keeps its PTX and its results in FOLDER
//   run   launches that PTX through CUDA, fails unless the results are the same, and prints its
//   line
#include <cuda.h>

#include <iostream>
#include <regex>

#include "tests/model/launches.hpp"

using model::Argument;
using model::check;
using model::Launch;
using model::read_file;

std::string ptx_of(cl_program program) {
  size_t size = 0;
  check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  std::string ptx(size, '\0');
  char* start = ptx.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, &start, nullptr));
  return ptx.c_str();
}

// Supplies what the OpenCL driver would: the launch's sizes and offsets, and the addresses of a
// __constant and a __local argument. Those are added to an argument of 0, so that the assembler
// knows as little of their alignment as it does under OpenCL.
std::string for_cuda(std::string ptx, const Launch& launch) {
  const auto replace = [&](const std::string& pattern, const std::string& with) {
    ptx = std::regex_replace(ptx, std::regex(pattern), with);
  };
  replace("%envreg6\\b", "%nctaid.x");
  replace("%envreg7\\b", "%nctaid.y");
  replace("%envreg8\\b", "%nctaid.z");
  replace("%envreg[0-5]\\b", "0");
  replace("\\.ptr \\.(const|shared) \\.align \\d+", "");
  replace("(\\.address_size 64)", "$1\n.visible .const .align 16 .b8 constants[" +
                                      std::to_string(model::constant_bytes) +
                                      "];\n.extern .shared .align 16 .b8 locals[];");
  for (size_t i = 0; i < launch.arguments.size(); ++i) {
    const Argument::Kind kind = launch.arguments[i].kind;
    if (kind == Argument::constant || kind == Argument::local) {
      replace("ld\\.param\\.[ub](\\d+)\\s+(%\\w+), \\[" + launch.kernel + "_param_" +
                  std::to_string(i) + "\\];",
              std::string("$& { .reg .u$1 base; mov.u$1 base, ") +
                  (kind == Argument::local ? "locals" : "constants") + "; add.u$1 $2, $2, base; }");
    }
  }
  return ptx;
}

std::string run_twin(const std::string& ptx, Launch launch) {
  char log[4096] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log, reinterpret_cast<void*>(sizeof log)};
  CUmodule module;
  const CUresult loaded = cuModuleLoadDataEx(&module, ptx.c_str(), 2, options, values);
  std::cerr << log;
  check(loaded);
  CUfunction function;
  check(cuModuleGetFunction(&function, module, launch.kernel.c_str()));

  std::vector<CUdeviceptr> buffers(launch.arguments.size());
  std::vector<void*> parameters;
  for (size_t i = 0; i < buffers.size(); ++i) {
    auto& [kind, bytes] = launch.arguments[i];
    parameters.push_back(kind == Argument::value ? static_cast<void*>(bytes.data()) : &buffers[i]);
    if (kind == Argument::global) {
      check(cuMemAlloc(&buffers[i], bytes.size()));
      check(cuMemcpyHtoD(buffers[i], bytes.data(), bytes.size()));
    } else if (kind == Argument::constant) {
      CUdeviceptr constants;
      check(cuModuleGetGlobal(&constants, nullptr, module, "constants"));
      check(cuMemcpyHtoD(constants, bytes.data(), bytes.size()));
    }
  }
  const auto &all = launch.global_size, &group = launch.local_size;
  check(cuLaunchKernel(function, all[0] / group[0], all[1] / group[1], all[2] / group[2], group[0],
                       group[1], group[2], model::local_bytes, nullptr, parameters.data(),
                       nullptr));
  std::string results;
  for (size_t i = 0; i < buffers.size(); ++i) {
    if (auto& [kind, bytes] = launch.arguments[i]; kind == Argument::global) {
      check(cuMemcpyDtoH(bytes.data(), buffers[i], bytes.size()));
      results += bytes;
    }
  }
  return results;
}

int main(int, char** argv) {
  const std::vector<Launch> launches = model::read_launches(argv[1]);
  const auto path = [&](size_t i) { return std::string(argv[2]) + "/" + std::to_string(i); };
  if (std::string(argv[3]) == "save") {
    model::Device device;
    for (size_t i = 0; i < launches.size(); ++i) {
      std::ofstream(path(i) + ".ptx") << ptx_of(device.program_for(launches[i]));
      std::ofstream(path(i) + ".results") << device.run(launches[i]);
    }
    return 0;
  }
  CUcontext context;
  check(cuInit(0));
  check(cuDevicePrimaryCtxRetain(&context, 0));
  check(cuCtxSetCurrent(context));
  int status = 0;
  for (size_t i = 0; i < launches.size(); ++i) {
    const Launch& launch = launches[i];
    try {
      const std::string results = run_twin(for_cuda(read_file(path(i) + ".ptx"), launch), launch);
      std::cout << launch.text << '\n';
      if (results != read_file(path(i) + ".results")) {
        throw std::runtime_error("the twin's results differ");
      }
    } catch (const std::exception& failure) {
      std::cerr << launch.text << ": " << failure.what() << '\n';
      status = 1;
    }
  }
  return status;
}
