// One row of the peer benchmark for Parts 4 and 5: arrays, and libraries that do the same job on
// them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/io/array.hpp"
#include "tests/benchmarks/peers/job.hpp"

namespace peers {

using Arrays = std::vector<common::Array>;

struct Pattern {
  std::string label, program;
  std::function<Arrays(size_t side)> inputs;
  std::vector<std::string> options = {};

  // What it computes: the name of its plain twin, if it has one.
  std::string job() const { return program.substr(0, program.find("_fast")); }
};

// Sequences have side × side values. Sums are of small whole numbers, and so exact in any order.
std::vector<Pattern> patterns();

// Prints the row, and returns whether all its results agree.
bool run_pattern(const Pattern& pattern, size_t side, const Settings& settings);

// By the host's clock, after a first call that warms up.
double host_median_ms(int repeats, const std::function<void()>& call);

// Each is empty where its libraries are missing, or have nothing for this program or device.
std::vector<Result> run_cuda(const std::string& job, const Arrays& inputs,
                             const Settings& settings);
std::vector<Result> run_blas(const std::string& program, const Arrays& inputs,
                             const Settings& settings);
std::vector<Result> run_standard_library(const std::string& job, const Arrays& inputs,
                                         const Settings& settings);

}  // namespace peers
