// The rows of gpu_kernels.csv.
#pragma once

#include <cmath>

#include "tests/diagnoses/variant.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/cases/count_limit.hpp"
#include "tutor/course/course.hpp"
#include "tutor/judging/efficiency.hpp"
#include "tutor/judging/profiling.hpp"

namespace tutor {

constexpr const char* gpu_kernels_file = "tests/speed/gpu_kernels.csv";

struct GpuKernel {
  static constexpr size_t first_count = 5;  // From this column on, there is one for each Measure.

  std::vector<std::string> cells;

  const std::string& exercise() const { return cells.at(0); }
  const std::string& title() const { return cells.at(1); }
  bool is_mistake() const { return cells.at(2) == "yes"; }
  // Its time as a multiple of the solution's.
  double slowness() const { return std::stod(cells.at(3)) / std::stod(cells.at(4)); }
  double count(Measure measure) const {
    return std::stod(cells.at(first_count + static_cast<size_t>(measure)));
  }

  Sources sources(const Course& course) const {
    const Sources solution = solution_sources(course, course.find(exercise()));
    const fs::path file = course.root / "tests/diagnoses" / (exercise() + ".txt");
    return title() == "solution" ? solution
                                 : diagnoses::load_variant(file, title(), solution).sources;
  }
};

inline std::vector<GpuKernel> gpu_kernels(const Course& course) {
  std::vector<GpuKernel> all;
  for (const std::string& line : split(read_bytes(course.root / gpu_kernels_file), '\n')) {
    if (!starts_with(line, "#") && !starts_with(line, "exercise,")) {
      all.push_back({split(line, ',')});
    }
  }
  return all;
}

inline std::vector<Measure> all_measures() {
  std::vector<Measure> all;
  while (all.size() < names_of(Measure()).size()) {
    all.push_back(static_cast<Measure>(all.size()));
  }
  return all;
}

// Profiles the kernel now, and returns its cells from first_count on.
inline std::vector<std::string> counts_of(const GpuKernel& kernel, const Course& course,
                                          const Settings& settings) {
  const Program program(kernel.sources(course), settings);
  const Record run = profile_case(program, course.spec(course.find(kernel.exercise()), 1)).run;
  if (!run.process.succeeded() || !run.profile.is_optimised) {
    throw std::runtime_error(cat(kernel.title(), " could not be counted.\n", run.process.err));
  }
  std::vector<std::string> cells;
  for (const Measure measure : all_measures()) {
    cells.push_back(cat(std::llround(measured(run.profile, measure))));
  }
  return cells;
}

}  // namespace tutor
