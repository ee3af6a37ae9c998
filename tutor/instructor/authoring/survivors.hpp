// Mutation testing: small edits of a solution's tasks, of which its cases should let none pass
// that makes it wrong.
#pragma once

#include "tutor/judging/check.hpp"

namespace tutor {

struct Mutation {
  size_t tried = 0;
  size_t left_out = 0;  // For the limits.
  Findings survivors;   // Each has a place and a change.
};

// Every mutant runs in the simulator, and at most `most_checks` of those that pass there get the
// whole check.
Mutation find_survivors(const Course& course, const Exercise& exercise, const Spec& spec,
                        const Settings& settings, size_t most_checks);

}  // namespace tutor
