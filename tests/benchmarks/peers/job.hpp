// One row of the peer benchmark: a task on random data, and what each contender made of it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/io/array.hpp"
#include "common/io/picture.hpp"
#include "common/opencl.hpp"

namespace peers {

// An input or a result. Only one of the two is filled.
struct Data {
  common::Picture picture;
  common::Array array;
};

struct Job {
  std::string program;  // The plain solution's name.
  int degrees = 0;
  int filter_width = 0;

  std::string label() const;
  // The same every time. The floats are whole numbers, so that sums are exact in any order.
  Data input(int width, int height) const;
  // Random weights, some negative and none 0, that total about 1. Not separable.
  common::Array filter() const;
};

// The canvas of a turned picture, and the matrix that takes a point of the input onto it.
struct Turn {
  Turn(const common::Picture& input, int degrees);

  int width, height;
  double matrix[2][3];
};

struct Settings {
  cl_device_id device;
  std::string device_option;
  int repeats;
};

struct Result {
  std::string name;
  double ms;
  Data output;  // Left empty by a peer that works out something else.
  // In levels. Peers round and interpolate in their own ways, and some also filter alpha.
  int tolerance = 0;
  bool alpha_differs = false;
  std::string note;
};

// Runs one of the course's programs in `folder`, and returns the time that it prints.
double kernel_ms(const std::string& name, std::vector<std::string> arguments,
                 const std::string& folder);

// The plain solution's output, which everything else is compared with.
Data run_plain(const Job& job, const Data& input, const Settings& settings);
Result run_fast(const Job& job, const Data& input, const Settings& settings);
// Empty where the library is missing, or has nothing for this job or device.
std::vector<Result> run_opencv(const Job& job, const Data& input, const Settings& settings);
std::vector<Result> run_npp(const Job& job, const Data& input, const Settings& settings);

// The time of the fastest copy that reads and writes `bytes` in all.
double copy_ms(size_t bytes, const Settings& settings);

}  // namespace peers
