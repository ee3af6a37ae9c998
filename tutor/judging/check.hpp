// The one path that every command takes: sources, a program, runs on cases, findings.
#pragma once

#include "tutor/course/sources.hpp"
#include "tutor/report/report.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

// Safe to call from several threads at once.
ExerciseReport check(const Course& course, const Exercise& exercise, const Sources& sources,
                     const Settings& settings);
// Against another spec than the exercise's own.
ExerciseReport check(const Course& course, const Exercise& exercise, const Spec& spec,
                     const Sources& sources, const Settings& settings);

// What this machine lacks for the exercise, if anything, as a sentence that says how to fix it.
std::optional<std::string> missing_library(const Exercise& exercise);
std::optional<std::string> missing_requirement(const Exercise& exercise, const Device& device);

}  // namespace tutor
