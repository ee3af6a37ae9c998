// A case of exercise.txt: a command line without its outputs, whose words stand for its inputs.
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
  int format = 1;  // Of its file. From 2 on, words may stand for a size and for seeded numbers.
  std::optional<Size> stated_size;  // The size of the work, where an argument sets it.

  // As it is written in the file.
  std::string text() const;
  // In pixels and values.
  size_t input_size() const;
  // That, or the stated size if it is larger.
  size_t size() const;
  // Whether no work-group or vector is likely to divide the stated size, or else the main input.
  bool is_awkward() const;
};

// Files are looked for in `folder`, then in `samples`. Throws std::runtime_error with the cause.
CaseLine parse_case_line(const std::string& text, int format, const fs::path& folder,
                         const fs::path& samples);

// The file that `name` means in `folder`, whether or not it is there. Throws if it lies outside.
fs::path file_inside(const fs::path& folder, const std::string& name);

// Without its outputs. The inputs and the numbers depend on the seed and the words alone, so that a
// case is the same whatever others the file holds.
Case make_case(const CaseLine& line, std::uint64_t seed);

}  // namespace tutor
