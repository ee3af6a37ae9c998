// Takes a student's own sources out of whatever they handed in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/course/sources.hpp"
#include "tutor/submissions/download.hpp"

namespace tutor {

// Of one exercise. With neither member, the student did not start it.
struct Work {
  std::optional<Sources> sources;
  std::string doubt;  // Why a person must look at it before it can be marked.
};

// One for each exercise. Whatever is wrong with the submission becomes a doubt.
std::vector<Work> collect_work(const Course& course, const std::vector<Exercise>& exercises,
                               const Submission& submission);

}  // namespace tutor
