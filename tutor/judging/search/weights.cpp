#include "tutor/judging/search/weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tutor/judging/output/backward_slice.hpp"
#include "tutor/judging/output/comparison.hpp"

namespace tutor {
namespace {

constexpr size_t most_elements = 300;

// One pixel or value of one input is raised by `step`, above a level that all the rest have.
struct Impulse {
  size_t element = none_raised;
  double step = 0;

  static constexpr size_t none_raised = SIZE_MAX;
};

Case with_impulse(Case test, const Impulse& impulse) {
  Grid& grid = test.inputs[0].grid;
  const bool is_picture = test.inputs[0].format->is_picture;
  for (size_t i = 0; i < grid.values.size(); ++i) {
    const bool is_raised = i / (is_picture ? grid.channels : 1) == impulse.element;
    // Grey, so that a negative weight shows too.
    grid.values[i] = is_picture && i % grid.channels == alpha
                         ? 255
                         : (is_picture ? 100 : 0) + (is_raised ? impulse.step : 0);
  }
  return test;
}

// "(x + 1, y - 1)" where the output lies over the input, and else the input's own place.
std::string term_text(const Case& test, const Grid& output, size_t index, size_t element) {
  const Grid& input = test.input();
  const Place own = place_of(output, index);
  const Place at = place_of(input, element * input.channels);
  if (input.shape != output.shape || input.shape.size() < 2 ||
      std::abs(at.x - own.x) + std::abs(at.y - own.y) > 6) {
    return place_text(*test.inputs[0].format, input, at) +
           (test.inputs.size() > 1 ? " of " + test.inputs[0].name : "");
  }
  const auto offset = [](int by) {
    return by == 0 ? "" : cat(by < 0 ? " - " : " + ", std::abs(by));
  };
  return cat("(x", offset(at.x - own.x), ", y", offset(at.y - own.y), ")");
}

// The wrong value nearest the middle, where no edge confuses the terms.
size_t central_index(const std::vector<size_t>& wrong, const Grid& got) {
  const auto distance = [&](size_t index) {
    const Place at = place_of(got, index);
    return got.shape.size() < 2 ? 0
                                : std::abs(2 * at.x - got.width) + std::abs(2 * at.y - got.height);
  };
  return *std::min_element(wrong.begin(), wrong.end(),
                           [&](size_t a, size_t b) { return distance(a) < distance(b); });
}

std::vector<double> values_for(const Program& program, const Probe& probe,
                               const std::vector<Impulse>& impulses, size_t index) {
  std::vector<double> values(impulses.size(), NAN);
  const size_t threads = program.settings().jobs;
  const Batch batch(program, std::vector(impulses.size(), program.sources()));
  parallel_for(threads, threads, [&](size_t thread) {
    std::vector<size_t> share;
    for (size_t i = thread; i < impulses.size(); i += threads) {
      share.push_back(i);
    }
    batch.run(
        share, probe.test.arguments(), probe.conditions,
        [&](size_t i, const fs::path& folder) {
          with_impulse(probe.test, impulses[i]).write_inputs(folder);
        },
        [&](size_t i, const fs::path& folder, Record record) {
          const Run run = with_output(std::move(record), probe.test, folder);
          values[i] = run.output && run.output->shape == probe.expected.grid.shape
                          ? run.output->values[index]
                          : NAN;
        });
  });
  return values;
}

}  // namespace

void compare_weights(const Program& program, const Probe& failing, Finding& finding) {
  constexpr Count budget = 25'000'000;
  const Case& test = failing.test;
  if (test.reference != Reference::computed) {
    return;
  }
  const size_t elements = test.input().values.size() / test.input().channels;
  if (elements > most_elements || elements * failing.original.cost > budget ||
      failing.wrong.empty()) {
    return;
  }
  const std::optional<Grid> got = run_case(program, test, failing.conditions).output;
  if (!got) {
    return;
  }
  const size_t index = central_index(failing.wrong, *got);
  const auto right_value = [&](const Impulse& impulse) {
    const Case changed = with_impulse(test, impulse);
    const Grid result = changed.expect(changed).grid;
    return result.shape == got->shape ? result.values[index] : NAN;
  };
  const bool is_picture = test.output->is_picture;
  const double slack = is_picture ? 2 : 1e-3;
  const double level = right_value({});
  std::vector<Impulse> impulses = {{}};
  std::vector<double> due;
  for (size_t element = 0; element < elements; ++element) {
    const double probed = right_value({element, 20}) - level;
    const Impulse impulse =
        impulses.emplace_back(Impulse{element, is_picture && std::abs(probed) < 12 ? 140.0 : 20.0});
    due.push_back(right_value(impulse) - level);
    if (!(std::abs(due.back() - 2 * (right_value({element, impulse.step / 2}) - level)) <= slack)) {
      return;
    }
  }
  const std::vector<double> values = values_for(program, failing, impulses, index);
  // A value that is no number, or stops at a level, tells nothing of its weights.
  const auto is_mute = [&](double value) {
    return !(std::abs(value) < 1e9) || (is_picture && value == 255);
  };
  if (std::any_of(values.begin(), values.end(), is_mute) ||
      std::all_of(due.begin(), due.end(), [](double change) { return change == 0; })) {
    return;
  }

  std::vector<std::string> sentences;
  Reads reads;
  for (size_t element = 0; element < elements; ++element) {
    const double had = values[element + 1] - values[0];
    const double step = impulses[element + 1].step;
    const std::string term = term_text(test, *got, index, element);
    const auto weight = [&](double change) { return cat(std::round(100 * change / step) / 100); };
    for (const auto& [list, change] :
         {std::pair(&reads.made, had), std::pair(&reads.due, due[element])}) {
      list->insert(list->end(), change != 0 ? 1 : 0, element * test.input().channels);
    }
    if (std::abs(had - due[element]) > slack) {
      sentences.push_back(
          had == 0 ? cat("The term for ", term, " is missing.")
          : due[element] == 0
              ? cat("There is a term for ", term, ", which should have no part in it.")
              : cat("The term for ", term, " has the weight ", weight(had), ", and should have ",
                    weight(due[element]), "."));
    }
  }
  if (sentences.empty() || reads.made.empty()) {
    return;
  }
  constexpr size_t most_told = 3;
  const size_t untold = sentences.size() - std::min(sentences.size(), most_told);
  sentences.resize(sentences.size() - untold);
  finding.message = cat(
      finding.cause == Cause::unknown ? "" : finding.message + " ", join(sentences, " "),
      untold > 0 ? cat(" ", count_of(untold, "more term"), untold == 1 ? " is" : " are", " wrong.")
                 : "");
  finding.cause = finding.cause == Cause::unknown ? Cause::wrong_weights : finding.cause;
  finding.details.insert(
      finding.details.begin(),
      cat("The weights are those in ", place_text(*test.output, *got, place_of(*got, index)),
          " of the output for ", test.name(), ", measured by changing one input at a time."));
  finding.picture = comparison_picture(test, failing.expected, *got, {reads});
}

}  // namespace tutor
