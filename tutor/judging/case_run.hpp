// A run of a program on one of an exercise's cases.
#pragma once

#include "tutor/course/cases/spec.hpp"
#include "tutor/running/program.hpp"

namespace tutor {

struct Run : Record {
  std::optional<Grid> output;       // The one in focus. Nothing unless all of the case's are there.
  std::vector<Grid> other_outputs;  // In the order of each_output().
  std::string output_problem;       // Why there is none, if the program claimed success.

  bool gives(const Expected& expected) const;
};

// For data too large for a Grid: these stand in for the case's first input, and for its output.
struct LargeFiles {
  std::function<void(const fs::path&)> write_input;
  std::function<Grid(const fs::path&)> read_output;
};

Run run_case(const Program& program, const Case& test, const Conditions& conditions = {},
             const std::optional<LargeFiles>& large = std::nullopt);

// With the output that the run has left in its folder.
Run with_output(Record record, const Case& test, const fs::path& folder,
                const std::optional<LargeFiles>& large = std::nullopt);

// Puts the first output that is wrong in focus, in both, as a diagnosis is about one output.
void focus_on_wrong_output(Case& test, Run& run);

// With no more work-items in a group, even a tiny case crosses tiles, and tiles of tiles.
constexpr size_t small_group = 4;
// Whether the program launched a larger work-group than the device said that it allows.
bool refused_group(const Record& run);

// For a run that succeeded and has no `output`.
Finding missing_output(const Run& run);

}  // namespace tutor
