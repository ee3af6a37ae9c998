// Times the solutions of Parts 3 to 5 beside a copy and beside libraries, and compares all their
// results.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "common/device.hpp"
#include "common/options.hpp"
#include "common/timing.hpp"
#include "tests/benchmarks/peers/job.hpp"
#include "tests/benchmarks/peers/patterns.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/devices.hpp"

namespace peers {
namespace {

size_t bytes_in(const Data& data) {
  return data.picture.bytes.size() + data.array.values.size() * sizeof(float);
}

// The share of the result's values that are further from the plain solution's than it allows.
double share_off(const Result& result, const Data& plain) {
  const Data& got = result.output;
  if (bytes_in(got) != bytes_in(plain)) {
    return 1;
  }
  size_t off = 0;
  for (size_t i = 0; i < got.array.values.size(); ++i) {
    off += got.array.values[i] != plain.array.values[i] ? 1 : 0;
  }
  for (size_t i = 0; i < got.picture.bytes.size(); ++i) {
    const bool counts = !result.alpha_differs || i % 4 != 3;
    off += counts && std::abs(got.picture.bytes[i] - plain.picture.bytes[i]) > result.tolerance ? 1
                                                                                                : 0;
  }
  return static_cast<double>(off) /
         static_cast<double>(got.array.values.size() + got.picture.bytes.size());
}

// Returns whether the result is right: no more than `allowed_share` of it is off.
bool print_line(const Result& result, const std::string& ratio, const Data& plain,
                double allowed_share) {
  std::string verdict = "not compared";
  bool right = true;
  if (bytes_in(result.output) != 0) {
    const double share = share_off(result, plain);
    right = share <= allowed_share;
    verdict = result.tolerance == 0 ? "equal" : tutor::cat("within ", result.tolerance);
    if (share > 0) {
      verdict = tutor::cat(right ? "" : "WRONG: ", verdict, " but for ",
                           std::ceil(share * 1e4) / 100, "%");
    }
  }
  std::printf("  %-17s %9.4f ms  %-22s %s%s%s\n", result.name.c_str(), result.ms, ratio.c_str(),
              verdict.c_str(), result.note.empty() ? "" : "; ", result.note.c_str());
  return right;
}

bool run_job(const Job& job, int side, const Settings& settings) {
  std::printf("%s\n", job.label().c_str());
  const Data input = job.input(side, side);
  const Data plain = run_plain(job, input, settings);
  const double copy = copy_ms(bytes_in(input) + bytes_in(plain), settings);
  std::printf("  %-17s %9.4f ms\n", "copy", copy);
  const Result fast = run_fast(job, input, settings);
  bool right =
      print_line(fast, tutor::cat(std::round(100 * copy / fast.ms), "% of copy"), plain, 0);
  const auto times_fast = [&](const Result& other) {
    return tutor::cat(std::round(100 * other.ms / fast.ms) / 100, " x the solution's");
  };

  const Data awkward_input = job.input(side - 1, side + 1);
  Result awkward = run_fast(job, awkward_input, settings);
  awkward.name = tutor::cat("at ", side - 1, "x", side + 1);
  right &= print_line(awkward, times_fast(awkward), run_plain(job, awkward_input, settings), 0);

  // A peer may treat a picture's rim, a few pixels deep, in its own way.
  const double rim_share = 8.0 / side;
  for (const auto& run : {run_opencv, run_npp}) {
    for (const Result& peer : run(job, input, settings)) {
      right &= print_line(peer, times_fast(peer), plain, rim_share);
    }
  }
  std::fflush(stdout);
  return right;
}

}  // namespace
}  // namespace peers

int main(int argc, char** argv) try {
  common::Options options("peers", "Times the solutions of Parts 3 to 5 beside their peers.");
  options.add("side", "N", "4096", "the width and height of the data");
  options.add("only", "TEXT", "", "run only the rows whose name holds this");
  options.add("repeat", "N", "15", "how many runs each median is taken from");
  options.set_default_output("");
  options.parse(argc, argv);
  const int side = options.integers("side")[0];
  if (side < 64 || side > 8192) {  // A sparse matrix may have 2^24 entries.
    options.reject("side", "from 64 to 8192");
  }
  const tutor::Device device = tutor::choose_device(options.text("device"));
  const peers::Settings settings = {device.id, tutor::cat("--device=", device.position),
                                    static_cast<int>(common::repeat_count(options))};
  std::printf("device: %s (%s)\n", device.name.c_str(), device.version.c_str());
#ifndef HAVE_OPENCV
  std::printf("This build has no OpenCV.\n");
#endif
#ifndef HAVE_NPP
  std::printf("This build has no NPP.\n");
#endif

  const std::vector<peers::Job> jobs = {{"pow2"},
                                        {"negaposi"},
                                        {"mirror"},
                                        {"grayscale"},
                                        {"rotate", 90},
                                        {"rotate", 30},
                                        {"columnsum"},
                                        {"sobel"},
                                        {"convolution", 0, 3},
                                        {"convolution", 0, 5},
                                        {"convolution", 0, 9},
                                        {"convolution", 0, 15}};
  bool right = true;
  bool any = false;
  for (const peers::Job& job : jobs) {
    if (tutor::contains(job.label(), options.text("only"))) {
      any = true;
      right &= peers::run_job(job, side, settings);
    }
  }
  for (const peers::Pattern& pattern : peers::patterns()) {
    if (tutor::contains(pattern.label, options.text("only"))) {
      any = true;
      right &= peers::run_pattern(pattern, side, settings);
    }
  }
  if (!any) {
    options.reject("only", "part of a row's name, such as sobel or 5x5");
  }
  return right ? 0 : 1;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
