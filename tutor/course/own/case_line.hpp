// A case of exercise.txt: a command line without its OUTPUT, whose words stand for its inputs.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {

// For what is wrong with one line of exercise.txt. Its reader adds the file and the line.
[[noreturn]] inline void refuse(const std::string& cause) {
  throw std::runtime_error(cause);
}

// In pixels and values, over all of a case's inputs. A picture of 1920x1080 fits.
constexpr size_t largest_case = size_t{1} << 21;

struct InputWord {
  size_t position;  // Among the case's words.
  const Format* format;
  std::vector<size_t> shape;  // Outermost first. A picture's is its height and its width.
  std::function<Sample(Inputs&)> make;
  fs::path file;  // Empty if it is seeded.
};

struct CaseLine {
  int line = 0;
  std::vector<std::string> words;
  std::vector<InputWord> inputs;

  // As it is written in the file.
  std::string text() const;
  // In pixels and values.
  size_t size() const;
  // The first input that is no option's value.
  const InputWord& main_input() const;
  // Whether no work-group or vector is likely to divide that input.
  bool is_awkward() const;
};

// Files are looked for in `folder`, then in `samples`. Throws std::runtime_error with the cause.
CaseLine parse_case_line(const std::string& text, const fs::path& folder, const fs::path& samples);

// The file that `name` means in `folder`, whether or not it is there. Throws if it lies outside.
fs::path file_inside(const fs::path& folder, const std::string& name);

// Without its reference. The inputs depend on the seed and the words alone, so that a case is the
// same whatever others the file holds.
Case make_case(const CaseLine& line, const Format& output, std::uint64_t seed);

}  // namespace tutor
