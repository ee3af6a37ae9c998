// Chooses the small cases on which variants of a failing program are tried.
#pragma once

#include "tutor/judging/search/trials.hpp"

namespace tutor {

constexpr size_t largest_probe = 4200;      // In pixels or values.
constexpr Count longest_probe = 3'000'000;  // In instructions.

// Those that are small enough for the simulator. The smallest first.
std::vector<Case> small_cases(const Spec& spec);

// The first is the cheapest that the program fails, if it fails any, and those that it passes come
// last.
std::vector<Probe> choose_probes(const Program& program, const Spec& spec, const Finding& symptom);

}  // namespace tutor
