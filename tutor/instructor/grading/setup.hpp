// Decides what a grading run is about, from its options and from what earlier runs stored.
#pragma once

#include <vector>

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

// What is left empty comes from the earlier run in the same folder, or else is the default.
struct Choices {
  std::vector<std::string> exercises;
  std::string rubric, roster, column, device;
  std::optional<std::uint64_t> seed;
  std::optional<int> timeout_seconds;
  std::string target;  // "gpu" or "cpu": the kernel that is demanded. Or finished_kernels.
};

inline constexpr const char* finished_kernels = "finished";

// The course that this tutor was built from. Throws if that is a hand-out.
// It has the exercises of --course, or else those in `earlier_folder`.
Course instructors_course(const std::string& earlier_folder = "");

// The seed is fresh unless it is chosen. The device is left for the caller to fill in.
Terms new_terms(const Choices& choices, const std::vector<ExerciseRubric>& rubrics);

// The one that is chosen, or else the one that is stored, or else one without people.
Roster roster_for(const OutFolder& out, const Choices& choices);

// What one download holds.
struct Delivery {
  std::string download;  // Its whole path.
  std::vector<Submission> submissions;
  std::vector<std::string> strays;
};

// Reads and checks everything, and writes nothing. The later of two deliveries wins.
Gradebook open_gradebook(const Course& course, const OutFolder& out, const Choices& choices,
                         const std::vector<Delivery>& deliveries);

// Stores the terms, the rubric and the roster for later runs. If another shard has just stored its
// own fresh seed, `book` takes that over.
void store_setup(const Course& course, const Choices& choices, Gradebook& book);

}  // namespace tutor
