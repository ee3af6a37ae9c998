#include "tutor/course/own/own_spec.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

Expected with_tolerance(const OutputSection& output, Grid grid) {
  if (output.format->is_picture) {
    return eight_bit(std::move(grid), output.tolerance, output.tolerance);
  }
  double largest = 0;
  for (const double value : grid.values) {
    largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
  }
  return {std::move(grid), [allowed = output.tolerance * largest](size_t) { return allowed; }};
}

Expected with_leeway(const OutputSection& output, int margin, Grid grid) {
  Expected expected = without_border(with_tolerance(output, std::move(grid)), margin);
  if (output.outliers > 0) {
    const size_t each = output.format->is_picture ? expected.grid.channels : 1;
    size_t judged = 0;
    for (size_t i = 0; i < expected.grid.values.size(); i += each) {
      judged += expected.tolerance(i) != not_judged ? 1 : 0;
    }
    // Rounded down, so that a small case allows none, and shows a single pixel that is left out.
    expected.outliers = {static_cast<size_t>(judged * output.outliers / 100 + 1e-6), each};
  }
  return expected;
}

// The right output is not stored again for a mistake that makes no difference to it.
std::function<Grid(const Case&)> stored_output(const ExerciseFile& file, const CaseLine& line,
                                               const std::string& mistake) {
  std::vector<fs::path> paths;
  for (size_t i = 0; i < file.outputs.size(); ++i) {
    const fs::path wrong = file.stored_output(line, i, mistake);
    paths.push_back(fs::exists(wrong) ? wrong : file.stored_output(line, i));
  }
  return [paths, number = line.line](const Case& test) {
    const fs::path& path = paths[test.focus];
    if (!fs::exists(path)) {
      throw std::runtime_error(
          cat(short_path(path), " is missing. It is the expected output for line ", number,
              " of exercise.txt: get both again from the folder that was handed out."));
    }
    return test.output->read(path);
  };
}

Case own_case(const ExerciseFile& file, const CaseLine& line, int margin, std::uint64_t seed,
              const OutputMaker& make_output) {
  const auto output_of = [&](const std::string& mistake) -> std::function<Grid(const Case&)> {
    if (file.stored_seed) {
      return stored_output(file, line, mistake);
    }
    return [=, number = line.line](const Case& test) { return make_output(test, number, mistake); };
  };
  Case test = make_case(line, file.stored_seed.value_or(seed));
  for (const OutputSection& output : file.outputs) {
    test.outputs.push_back({output.name, output.format});
  }
  test.output = test.outputs.front().format;
  test.reference = file.stored_seed ? Reference::stored : Reference::program;
  test.expect = [right = output_of(""), outputs = file.outputs, margin](const Case& self) {
    std::vector<Expected> all;
    for (const Case& one : each_output(self)) {
      all.push_back(with_leeway(outputs[one.focus], one.focus == 0 ? margin : 0, right(one)));
    }
    Expected expected = std::move(all.front());
    expected.others.assign(all.begin() + 1, all.end());
    return expected;
  };
  for (const MistakeSection& mistake : file.mistakes) {
    test.mistakes.push_back({mistake.name, mistake.says, output_of(mistake.name)});
  }
  return test;
}

// A missing guard shows at an awkward size, and a race between work-groups at a larger one.
void choose_simulated(const std::vector<CaseLine>& lines, std::vector<Case>& cases) {
  std::vector<size_t> order(lines.size());
  std::iota(order.begin(), order.end(), 0);
  const auto worth = [&](size_t i) {
    return std::tuple(lines[i].size() <= largest_simulated_case, lines[i].is_awkward(),
                      lines[i].size());
  };
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return worth(a) > worth(b); });
  order.resize(std::min<size_t>(order.size(), 2));
  for (const size_t i : order) {
    cases[i].simulate = lines[i].size() <= largest_simulated_case;
  }
}

}  // namespace

Spec own_spec(const ExerciseFile& file, std::uint64_t seed, const OutputMaker& make_output,
              const Counter& count) {
  Spec spec;
  size_t demo_size = 0;
  for (const StageSection& section : file.stages) {
    Stage& stage = spec.stages.emplace_back(Stage{section.name});
    stage.secret = section.hidden && !section.revealed;
    for (const CaseLine& line : section.cases) {
      stage.cases.push_back(own_case(file, line, section.margin, seed, make_output));
      if (!section.hidden && line.size() > demo_size) {
        demo_size = line.size();
        spec.demo = stage.cases.back();
      }
    }
    choose_simulated(section.cases, stage.cases);
  }
  if (file.timed) {
    spec.workload = [file, seed, make_output](Scale) {
      const Case test = own_case(file, *file.timed, 0, seed, make_output);
      size_t elements = file.timed->input_size();
      for (const Case& one : each_output(test)) {
        const Grid result = one.expect(one).grid;
        elements += result.values.size() / (one.output->is_picture ? result.channels : 1);
      }
      return Workload{test, 4 * elements};  // A pixel or a float has 4 bytes.
    };
  }
  for (const LimitLine& line : file.limits) {
    CountLimit& limit = spec.count_limits.emplace_back(CountLimit{
        line.measure, line.most, "The lesson has the idea that brings this count down."});
    if (count) {
      limit.unit = [=] { return count(line.measure); };
    }
  }
  spec.fast_count_limits = spec.count_limits;
  return spec;
}

}  // namespace tutor
