#include "tests/benchmarks/peers/patterns.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <random>

#include "common/timing.hpp"
#include "tutor/base/files.hpp"
#include "tutor/base/text.hpp"

namespace peers {
namespace {

common::Array filled(const std::vector<size_t>& shape, float (*from)(std::uint64_t bits)) {
  static std::mt19937_64 random(1);
  common::Array array(shape);
  std::generate(array.values.begin(), array.values.end(), [&] { return from(random()); });
  return array;
}

float small_whole(std::uint64_t bits) {
  return static_cast<float>(bits % 7) - 3;
}
float mostly_zero(std::uint64_t bits) {
  return bits % 16 == 0 ? 1.0F : bits % 16 == 1 ? -1.0F : 0.0F;
}
float real(std::uint64_t bits) {
  return static_cast<float>(static_cast<double>(bits) * 0x1p-61 - 4);
}

float one_of_sixteen(std::uint64_t bits) {
  return real(std::uint64_t{0x9e3779b97f4a7c15} * (bits % 16 + 1));
}

Arrays ascending(size_t side) {
  common::Array array = filled({side, side}, real);
  std::sort(array.values.begin(), array.values.end());
  return {array};
}

// 16 entries a row on average, in random columns. Entry i of n lies in row (i / n)^power of the
// rows, which are then shuffled: at the power 4, the longest row has a 32nd of all entries.
Arrays sparse(size_t side, double power) {
  const size_t rows = side * side / 64;
  const size_t entries = 16 * rows;
  std::mt19937_64 random(2);
  common::Array table({entries + 1, 3});
  table.values = {static_cast<float>(rows), static_cast<float>(rows), static_cast<float>(entries)};
  for (size_t i = 0; i < entries; ++i) {
    const auto row =
        static_cast<size_t>(static_cast<double>(rows) *
                            std::pow(static_cast<double>(i) / static_cast<double>(entries), power));
    table.values.insert(table.values.end(),
                        {static_cast<float>(row * 7919 % rows + 1),
                         static_cast<float>(random() % rows + 1), small_whole(random())});
  }
  return {table, filled({rows}, small_whole)};
}

// No library is a peer for these two, so they are checked against plain loops.
common::Array by_hand(const std::string& program, const common::Array& input) {
  common::Array output = input;
  const int width = input.columns();
  for (int y = 0; y < input.rows(); ++y) {
    const auto at = [&](int column, int row) -> double {
      return input
          .values[std::clamp(row, 0, input.rows() - 1) * width + std::clamp(column, 0, width - 1)];
    };
    double sum = 0;
    for (int x = 0; program == "softmax" && x < width; ++x) {
      sum += std::exp(at(x, y));
    }
    for (int x = 0; x < width; ++x) {
      output.values[y * width + x] = static_cast<float>(
          program == "softmax"
              ? std::exp(at(x, y)) / sum
              : 0.2 * (at(x, y) + at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1)));
    }
  }
  return output;
}

}  // namespace

std::vector<Pattern> patterns() {
  const auto square = [](float (*from)(std::uint64_t)) {
    return [=](size_t side) { return Arrays{filled({side, side}, from)}; };
  };
  const auto matrices = [](size_t less) {
    return [=](size_t side) {
      const std::vector<size_t> shape(2, side / 2 - less);
      return Arrays{filled(shape, small_whole), filled(shape, small_whole)};
    };
  };
  const auto awkward = [](float (*from)(std::uint64_t)) {
    return [=](size_t side) { return Arrays{filled({side - 1, side + 1}, from)}; };
  };
  return {{"reduce", "reduce", square(mostly_zero)},
          {"scan plain", "scan", square(mostly_zero)},
          {"compact", "compact", square(real)},
          {"sort plain", "sort", square(real)},
          {"matmul plain", "matmul", matrices(0)},
          {"matmul_fast even", "matmul_fast", matrices(0)},
          {"matmul_fast awkward", "matmul_fast", matrices(3)},
          {"softmax", "softmax", square(real)},
          {"spmv even", "spmv", [](size_t side) { return sparse(side, 1); }},
          {"spmv uneven", "spmv", [](size_t side) { return sparse(side, 4); }},
          {"heat", "heat", square(real), {"--steps=1"}},
          {"scan_fast even", "scan_fast", square(mostly_zero)},
          {"scan_fast awkward", "scan_fast", awkward(mostly_zero)},
          {"sort_fast random", "sort_fast", square(real)},
          {"sort_fast sorted", "sort_fast", ascending},
          {"sort_fast 16 keys", "sort_fast", square(one_of_sixteen)},
          {"sort_fast portable random", "sort_fast", square(real), {"--portable"}},
          {"sort_fast portable sorted", "sort_fast", ascending, {"--portable"}},
          {"sort_fast portable 16 keys", "sort_fast", square(one_of_sixteen), {"--portable"}}};
}

double host_median_ms(int repeats, const std::function<void()>& call) {
  call();
  std::vector<double> times(repeats);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    call();
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  return common::median(times);
}

bool run_pattern(const Pattern& pattern, size_t side, const Settings& settings) {
  std::printf("%s\n", pattern.label.c_str());
  const Arrays inputs = pattern.inputs(side);
  const tutor::TemporaryFolder folder;
  std::vector<std::string> words = pattern.options;
  tutor::append(words,
                std::vector{settings.device_option, tutor::cat("--repeat=", settings.repeats)});
  for (const common::Array& input : inputs) {
    common::write_array(words.emplace_back(folder.path() / tutor::cat(words.size(), ".npy")),
                        input);
  }
  words.push_back(folder.path() / "out.npy");
  const double ms = kernel_ms(pattern.program, words, folder.path());
  const common::Array output = common::read_array(words.back());
  std::printf("  %-19s %9.4f ms\n", pattern.program.c_str(), ms);

  std::vector<Result> others = run_cuda(pattern.job(), inputs, settings);
  tutor::append(others, run_blas(pattern.program, inputs, settings));
  if (others.empty()) {
    others = run_standard_library(pattern.job(), inputs, settings);
  }
  const bool is_rounded = pattern.program == "softmax" || pattern.program == "heat";
  if (is_rounded) {
    others.push_back({"copy",
                      copy_ms(2 * sizeof(float) * output.values.size(), settings),
                      {{}, by_hand(pattern.program, inputs[0])}});
  }
  if (pattern.job() == "scan") {
    const double copy = copy_ms(2 * sizeof(float) * output.values.size(), settings);
    std::printf("  %-19s %9.4f ms  the solution has %.0f%% of its rate\n", "copy", copy,
                100 * copy / ms);
  }
  const auto is_near = [&](float ours, float theirs) {
    const double allowed = !is_rounded                 ? 0
                           : pattern.program == "heat" ? 4 * 0x1p-20
                                                       : 1e-4 * theirs;
    return std::abs(ours - theirs) <= allowed;
  };
  bool all_agree = true;
  for (const Result& other : others) {
    const std::vector<float>& theirs = other.output.array.values;
    const bool agrees = std::equal(output.values.begin(), output.values.end(), theirs.begin(),
                                   theirs.end(), is_near);
    std::printf("  %-19s %9.4f ms  the solution has %.0f%% of its rate; %s\n", other.name.c_str(),
                other.ms, 100 * other.ms / ms, agrees ? "the results agree" : "WRONG");
    all_agree = all_agree && agrees;
  }
  std::printf("%s", others.empty() ? "  No peer for it runs here, so nothing was compared.\n" : "");
  std::fflush(stdout);
  return all_agree;
}

#ifndef HAVE_CUB
std::vector<Result> run_cuda(const std::string&, const Arrays&, const Settings&) {
  return {};
}
#endif

}  // namespace peers
