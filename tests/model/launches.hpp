// Reads launches.txt, and runs its launches through OpenCL.
#pragma once

#include <array>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/opencl.hpp"

namespace model {

constexpr size_t global_bytes = 1 << 19;
constexpr size_t constant_bytes = 4096;
constexpr size_t local_bytes = 4096;

// OpenCL's and CUDA's calls both return 0 if all is well.
inline void check(int status, int line = __builtin_LINE()) {
  if (status != 0) {
    throw std::runtime_error("error " + std::to_string(status) + " on line " +
                             std::to_string(line));
  }
}

inline std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

struct Argument {
  enum Kind { value, global, constant, local } kind = value;
  std::string bytes;  // Of the value, or of what the buffer holds at first.
};

struct Launch {
  std::string text;  // Its line.
  std::string file, options, kernel;
  std::array<size_t, 3> global_size = {1, 1, 1};
  std::array<size_t, 3> local_size = {1, 1, 1};
  std::vector<Argument> arguments;
};

template <class Number>
std::string packed(const std::string& list) {
  std::istringstream in(list);
  std::string bytes;
  for (Number number; in >> number; in.ignore()) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  return bytes;
}

// As floats, the words lie between 1 and 2.
inline std::string random_words(size_t bytes) {
  std::mt19937 random(1);
  std::vector<std::uint32_t> words(bytes / 4);
  for (std::uint32_t& word : words) {
    word = 0x3F800000 | random() >> 9;
  }
  return {reinterpret_cast<const char*>(words.data()), bytes};
}

inline Argument parse_argument(const std::string& word) {
  static const std::string contents = random_words(global_bytes);
  if (word == "global") {
    return {Argument::global, contents};
  }
  if (word == "constant") {
    return {Argument::constant, contents.substr(0, constant_bytes)};
  }
  if (word == "local") {
    return {Argument::local};
  }
  const std::string list = word.substr(word.find(':') + 1);
  return {Argument::value, word[0] == 'l'   ? packed<cl_long>(list)
                           : word[0] == 'f' ? packed<cl_float>(list)
                                            : packed<cl_int>(list)};
}

inline std::vector<Launch> read_launches(const std::string& root,
                                         const std::string& name = "launches.txt") {
  std::ifstream table(root + "/tests/model/" + name);
  std::vector<Launch> launches;
  std::string file, options;
  for (std::string line, word; std::getline(table, line);) {
    std::istringstream words(line);
    if (!(words >> word) || word[0] == '#') {
      continue;
    }
    if (word == "file") {
      words >> file;
      options.clear();
      std::getline(words, options);
      continue;
    }
    Launch launch = {line, root + "/" + file, options, word};
    for (auto* size : {&launch.global_size, &launch.local_size}) {
      words >> word;
      const std::string bytes = packed<size_t>(word);
      std::memcpy(size->data(), bytes.data(), bytes.size());
    }
    while (words >> word) {
      launch.arguments.push_back(parse_argument(word));
    }
    launches.push_back(launch);
  }
  return launches;
}

// The first device of the first platform. It lasts as long as the process.
class Device {
 public:
  Device() {
    cl_platform_id platform = nullptr;
    check(clGetPlatformIDs(1, &platform, nullptr));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device_, nullptr));
    context_ = clCreateContext(nullptr, 1, &device_, nullptr, nullptr, &status_);
    check(status_);
    queue_ = clCreateCommandQueue(context_, device_, CL_QUEUE_PROFILING_ENABLE, &status_);
    check(status_);
  }

  std::string name() const {
    std::array<char, 256> text = {};
    check(clGetDeviceInfo(device_, CL_DEVICE_NAME, text.size(), text.data(), nullptr));
    return text.data();
  }

  cl_program program_for(const Launch& launch) {
    if (built_ != launch.file + launch.options) {
      built_ = launch.file + launch.options;
      const std::string source = read_file(launch.file);
      const char* text = source.c_str();
      program_ = clCreateProgramWithSource(context_, 1, &text, nullptr, &status_);
      check(clBuildProgram(program_, 1, &device_, launch.options.c_str(), nullptr, nullptr));
    }
    return program_;
  }

  // Returns what the global buffers hold afterwards, one after another.
  std::string run(Launch launch, double* ms = nullptr) {
    cl_kernel kernel = clCreateKernel(program_for(launch), launch.kernel.c_str(), &status_);
    check(status_);
    std::vector<cl_mem> buffers(launch.arguments.size());
    for (size_t i = 0; i < buffers.size(); ++i) {
      auto& [kind, bytes] = launch.arguments[i];
      if (kind == Argument::value) {
        check(clSetKernelArg(kernel, i, bytes.size(), bytes.data()));
      } else if (kind == Argument::local) {
        check(clSetKernelArg(kernel, i, local_bytes, nullptr));
      } else {
        buffers[i] =
            clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data(), &status_);
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
      }
    }
    cl_event event = nullptr;
    check(clEnqueueNDRangeKernel(queue_, kernel, 3, nullptr, launch.global_size.data(),
                                 launch.local_size.data(), 0, nullptr, &event));
    std::string results;
    for (size_t i = 0; i < buffers.size(); ++i) {
      auto& [kind, bytes] = launch.arguments[i];
      if (kind == Argument::global) {
        check(clEnqueueReadBuffer(queue_, buffers[i], CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                                  nullptr, nullptr));
        results += bytes;
      }
      if (buffers[i] != nullptr) {
        check(clReleaseMemObject(buffers[i]));
      }
    }
    if (ms != nullptr) {
      const cl_ulong start = moment(event, CL_PROFILING_COMMAND_START);
      *ms = static_cast<double>(moment(event, CL_PROFILING_COMMAND_END) - start) / 1e6;
    }
    check(clReleaseEvent(event));
    check(clReleaseKernel(kernel));
    return results;
  }

 private:
  static cl_ulong moment(cl_event event, cl_profiling_info which) {
    cl_ulong nanoseconds = 0;
    check(clGetEventProfilingInfo(event, which, sizeof nanoseconds, &nanoseconds, nullptr));
    return nanoseconds;
  }

  cl_device_id device_ = nullptr;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
  cl_program program_ = nullptr;
  cl_int status_ = CL_SUCCESS;
  std::string built_;
};

}  // namespace model
