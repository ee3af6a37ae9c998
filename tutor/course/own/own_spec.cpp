#include "tutor/course/own/own_spec.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

Expected with_tolerance(double tolerance, const Format& format, Grid grid) {
  if (format.is_picture) {
    return eight_bit(std::move(grid), tolerance, tolerance);
  }
  double largest = 0;
  for (const double value : grid.values) {
    largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
  }
  return {std::move(grid), [allowed = tolerance * largest](size_t) { return allowed; }};
}

// The right output is not stored again for a mistake that makes no difference to it.
std::function<Grid(const Case&)> stored_output(const ExerciseFile& file, const CaseLine& line,
                                               const std::string& mistake) {
  const fs::path wrong = file.stored_output(line, mistake);
  return [path = fs::exists(wrong) ? wrong : file.stored_output(line),
          number = line.line](const Case& test) {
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
  Case test = make_case(line, *file.output, file.stored_seed.value_or(seed));
  test.reference = file.stored_seed ? Reference::stored : Reference::program;
  test.expect = [right = output_of(""), tolerance = file.tolerance, margin](const Case& self) {
    return without_border(with_tolerance(tolerance, *self.output, right(self)), margin);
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
      const Grid result = test.expect(test).grid;
      const size_t results = result.values.size() / (file.output->is_picture ? result.channels : 1);
      return Workload{test, 4 * (file.timed->size() + results)};  // A pixel or a float has 4 bytes.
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
