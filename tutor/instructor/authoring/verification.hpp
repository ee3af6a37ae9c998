// Proves an instructor's own exercise sound before students see it.
#pragma once

#include "tutor/course/course.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

struct Proof {
  std::string claim;
  std::vector<std::string> problems;  // Each starts with its file and line.
  std::string remarks;                // For a person to judge. They fail nothing.
};

// Tells `show` of each proof as it ends. Returns whether all hold.
bool verify_exercise(const Course& course, const Exercise& exercise, const Settings& settings,
                     const std::function<void(const Proof&)>& show);

}  // namespace tutor
