#include "tutor/cases/spec.hpp"

#include <array>
#include <stdexcept>

#include "tutor/base/text.hpp"

namespace tutor {

// The build writes spec_names.inc: SPEC(NAME) for each file in tutor/specs.
#define SPEC(name) Spec name##_spec(Inputs& inputs);
#include "spec_names.inc"
#undef SPEC

std::string Case::name() const {
  return options.empty() ? data : cat(data, " with ", join(options, " "));
}

std::vector<std::string> Case::arguments() const {
  std::vector<std::string> words = options;
  for (const InputFile& file : inputs) {
    if (file.positional) {
      words.push_back(file.name);
    }
  }
  words.push_back(output_file());
  return words;
}

Case case_for(Sample sample, const Format& format, std::vector<std::string> options) {
  Case test = {std::move(sample.name), std::move(options)};
  test.inputs.push_back({cat("in", format.ending), &format, std::move(sample.grid)});
  test.output = &format;
  return test;
}

Case simulated(Case test) {
  test.simulate = true;
  return test;
}

bool is_telling(const Case& test) {
  const Grid& input = test.input();
  return (input.width >= 5 && input.height >= 5) || (input.shape.size() == 1 && input.height >= 32);
}

bool equals_input(const Case& test, const Grid& got) {
  return !test.inputs.empty() && got.values == test.input().values;
}

std::string channel_name(const Case& test, int channel) {
  static constexpr std::array names = {"red", "green", "blue", "alpha"};
  return test.output->is_picture ? names.at(channel) : cat("channel ", channel);
}

Spec make_spec(const std::string& name, Inputs inputs) {
#define SPEC(known)              \
  if (name == #known) {          \
    return known##_spec(inputs); \
  }
#include "spec_names.inc"
#undef SPEC
  throw std::runtime_error(
      cat("the course list names a spec that does not exist: tutor/specs/", name, ".cpp"));
}

}  // namespace tutor
