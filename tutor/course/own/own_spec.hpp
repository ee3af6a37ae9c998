// Makes a Spec from an exercise.txt.
#pragma once

#include "tutor/course/own/exercise_file.hpp"

namespace tutor {

// In pixels and values. Of each stage's cases up to this size, two are also run under Oclgrind.
constexpr size_t largest_simulated_case = 1024;

// The output in focus, as the solution gives it, or else the named mistake, which gives an empty
// grid if it fails. `line` is the case's in exercise.txt.
using OutputMaker = std::function<Grid(const Case& test, int line, const std::string& mistake)>;

// The solution's count on the profiled case.
using Counter = std::function<double(Measure)>;

// A hand-out's takes its seed and its outputs from the folder. Any other has references only if
// there is something to make them.
Spec own_spec(const ExerciseFile& file, std::uint64_t seed, const OutputMaker& make_output = {},
              const Counter& count = {});

}  // namespace tutor
