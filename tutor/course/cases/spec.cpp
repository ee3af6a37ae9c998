#include "tutor/course/cases/spec.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "tutor/base/text.hpp"

namespace tutor {

// The build writes spec_names.inc: SPEC(NAME) for each file in tutor/course/specs.
#define SPEC(name) Spec name##_spec(Inputs& inputs);
#include "spec_names.inc"
#undef SPEC

namespace {

Expected one_output_from(const Mistake& mistake, const Case& test, const Expected& right) {
  const bool is_picture = test.output->is_picture;
  const Grid grid = is_picture ? eight_bit(mistake.result(test)).grid : mistake.result(test);
  const bool same_shape = grid.shape == right.grid.shape;
  const bool is_empty = right.grid.values.empty();
  const auto tolerance = [=, own = right.tolerance](size_t index) {
    const double allowed = is_empty ? 0 : own(same_shape ? index : 0);
    // An array's tolerance is scaled to the right result, which the mistaken one may dwarf.
    return is_picture ? allowed : std::max(allowed, 1e-5 * std::abs(grid.values[index]));
  };
  return {grid, tolerance, {}, right.outliers};
}

}  // namespace

std::string Case::name() const {
  return cat(data, data.empty() || options.empty() ? "" : " with ", join(options, " "));
}

size_t Case::size() const {
  size_t largest = stated_size ? static_cast<size_t>(stated_size->width) * stated_size->height : 0;
  for (const auto& [file, format, grid, positional] : inputs) {
    largest = std::max(
        largest, grid.values.size() / (format->is_picture ? grid.channels : 1) * format->stride);
  }
  return largest;
}

Size Case::extent() const {
  return stated_size ? *stated_size : Size{input().width, input().height};
}

std::vector<OutputFile> Case::output_files() const {
  if (outputs.empty()) {
    return {{cat("out", output->ending), output}};
  }
  std::vector<OutputFile> files = outputs;
  std::rotate(files.begin(), files.begin() + focus, files.end());
  return files;
}

std::vector<std::string> Case::arguments() const {
  std::vector<std::string> words = options;
  for (const InputFile& file : inputs) {
    if (file.positional) {
      words.push_back(file.name);
    }
  }
  for (const OutputFile& file : outputs.empty() ? output_files() : outputs) {
    words.push_back(file.name);
  }
  return words;
}

void Case::write_inputs(const fs::path& folder) const {
  for (const InputFile& input : inputs) {
    input.format->write(folder / input.name, input.grid);
  }
}

std::vector<Case> each_output(const Case& test) {
  std::vector<Case> cases(std::max<size_t>(test.outputs.size(), 1), test);
  for (size_t i = 1; i < cases.size(); ++i) {
    cases[i].focus = (test.focus + i) % cases.size();
    cases[i].output = test.outputs[cases[i].focus].format;
  }
  return cases;
}

Case case_for(Sample sample, const Format& format, std::vector<std::string> options) {
  Case test = {std::move(sample.name), std::move(options)};
  test.inputs.push_back({cat("in", format.ending), &format, std::move(sample.grid)});
  test.output = &format;
  return test;
}

Case with_roi(Case test, const std::optional<common::Roi>& roi) {
  if (roi) {
    test.roi = roi;
    test.options = {"--roi", cat(roi->x, ",", roi->y, ",", roi->width, ",", roi->height)};
  }
  return test;
}

Case simulated(Case test) {
  test.simulate = true;
  return test;
}

Case spread_out(Case test) {
  test.data += cat(", each followed by ", spread_format.stride - 1, " zeros");
  test.inputs[0].format = &spread_format;
  test.output = test.expect(test).grid.shape == test.input().shape ? &spread_format : test.output;
  test.mistakes.clear();
  return test;
}

Case scale_model(Case test) {
  if (test.is_spread()) {
    test.data.erase(test.data.rfind(','));
    test.inputs[0].format = test.output = &npy_format;
  }
  return test;
}

Expected expected_from(const Mistake& mistake, const Case& test, const Expected& right) {
  const std::vector<Case> outputs = each_output(test);
  Expected expected = one_output_from(mistake, test, right);
  for (size_t i = 1; i < outputs.size(); ++i) {
    expected.others.push_back(one_output_from(mistake, outputs[i], right.others[i - 1]));
  }
  return expected;
}

bool is_telling(const Case& test) {
  const auto [width, height] = test.extent();
  // Of single values, or of records such as a body's four numbers. The course's own arrays of two
  // columns are narrow matrices, while an instructor's may be points.
  const bool is_list =
      test.stated_size || test.input().shape.size() == 1 ||
      (!test.inputs[0].format->is_picture && (width >= 3 || test.reference != Reference::computed));
  return (width >= 5 && height >= 5) || (is_list && height >= 32);
}

bool equals_input(const Case& test, const Grid& got) {
  return !test.inputs.empty() && got.values == test.input().values;
}

std::string channel_name(const Case& test, int channel) {
  static constexpr std::array names = {"red", "green", "blue", "alpha"};
  return test.output->is_picture ? names.at(channel) : cat("channel ", channel);
}

const Case* find_case(const Stage& stage, const std::string& name) {
  const auto found = std::find_if(stage.cases.begin(), stage.cases.end(),
                                  [&](const Case& test) { return test.name() == name; });
  return found != stage.cases.end() ? &*found : nullptr;
}

const Case* find_largest_case(const Spec& spec, size_t most) {
  const Case* largest = nullptr;
  for (const Stage& stage : spec.stages) {
    for (const Case& test : stage.cases) {
      if (test.size() <= most && (largest == nullptr || test.size() > largest->size())) {
        largest = &test;
      }
    }
  }
  return largest;
}

const Case* find_case(const Spec& spec, const std::string& name) {
  for (const Stage& stage : spec.stages) {
    if (const Case* test = find_case(stage, name)) {
      return test;
    }
  }
  return nullptr;
}

// A hand-out may hold no spec at all.
Spec make_spec(const std::string& name, [[maybe_unused]] Inputs inputs) {
#define SPEC(known)              \
  if (name == #known) {          \
    return known##_spec(inputs); \
  }
#include "spec_names.inc"
#undef SPEC
  throw std::runtime_error(
      cat("the course list names a spec that does not exist: tutor/course/specs/", name, ".cpp"));
}

}  // namespace tutor
