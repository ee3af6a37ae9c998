// What the tests of speed share.
#pragma once

#include <gtest/gtest.h>

#include "tests/course.hpp"

namespace tutor {

inline TimedCase timed_case_of(const std::string& name) {
  const Course& course = the_course();
  const std::optional<TimedCase> timed = course.spec(course.find(name), 1).timed;
  if (!timed) {
    throw std::runtime_error(name + " has no timed case");
  }
  return *timed;
}

}  // namespace tutor
