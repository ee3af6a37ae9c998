// Takes a student's own sources out of whatever they handed in, and accounts for the rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/course/sources.hpp"
#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

// Of one exercise. With neither sources nor a flag, the student did not start it.
struct Work {
  std::optional<Sources> sources;
  // What else may be their work. A person must look at it, unless the sources pass as they are.
  std::string flag;
  std::string remark;   // What the instructor should know, though the mark stands.
  std::string flagged;  // A fingerprint of the files that the flag is about.
};

// One for each exercise. Whatever is wrong with the uploads becomes a flag.
std::vector<Work> collect_work(const Course& course, const std::vector<Exercise>& exercises,
                               const std::vector<Upload>& uploads);

}  // namespace tutor
