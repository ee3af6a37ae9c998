// exercise.txt, which describes an instructor's own exercise. docs/own-exercises.md has its keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutor/course/course.hpp"
#include "tutor/course/own/case_line.hpp"

namespace tutor {

struct OutputSection {
  std::string name;  // Of its file, such as labels.npy.
  const Format* format = nullptr;
  double tolerance = 0;
  double outliers = 0;  // In per cent of its pixels or values.
  int line = 0;         // That of its tolerance or its outliers, if it has either.
};

struct StageSection {
  std::string name;
  int line = 0;
  bool hidden = false;
  bool revealed = false;  // Feedback may show the case, though the stage is hidden.
  int margin = 0;         // The depth of a border of the first output that is not judged.
  std::vector<CaseLine> cases;
};

struct MistakeSection {
  std::string name;
  int line = 0;
  std::string says;
  std::vector<fs::path> files;  // Each takes the place of the solution's with the same ending.
};

struct LimitLine {
  Measure measure;
  double most = 0;  // A multiple of the solution's count. In a hand-out, the count itself.
  int line = 0;
};

struct ExerciseFile {
  static constexpr const char* file_name = "exercise.txt";
  static constexpr int newest_format = 2;

  fs::path folder;
  std::string teaches;
  std::vector<OutputSection> outputs;  // In the command line's order.
  std::vector<Trait> needs;
  // Only in a hand-out, which holds the outputs for this seed in place of the solution.
  std::optional<std::uint64_t> stored_seed;
  std::vector<StageSection> stages;  // The hidden ones come last.
  std::vector<MistakeSection> mistakes;
  std::optional<CaseLine> timed;
  std::vector<LimitLine> limits;
  int format = newest_format;

  fs::path path() const { return folder / file_name; }
  std::vector<CaseLine> all_cases() const;  // The timed one too.
  // Those in the folder that its cases and mistakes name.
  std::vector<fs::path> files_named() const;
  // Where a hand-out holds one of the solution's outputs for a case, or else a mistake's.
  fs::path stored_output(const CaseLine& line, size_t output,
                         const std::string& mistake = "") const;
};

// Fails with the line, for anything that it does not understand or cannot find.
ExerciseFile read_exercise_file(const fs::path& folder, const fs::path& samples);
// Reads back as the same, and in the same format. It has no comments.
std::string exercise_file_text(const ExerciseFile& file);

// Whether it can name an exercise or a mistake: a lower-case letter, then those, digits and _.
bool is_plain_name(const std::string& name);

}  // namespace tutor
