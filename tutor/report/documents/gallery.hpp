// The page that `demo` writes: each program's input beside its output.
#pragma once

#include <string>
#include <vector>

#include "common/io/picture.hpp"

namespace tutor {

struct Exhibit {
  std::string title;  // "05 rotate"
  std::string teaches;
  std::string command;  // What was run.
  std::string problem;  // Empty if the output was verified.
  std::string twin_of;  // An earlier exhibit with the same pictures, if any.
  bool failed = false;  // As opposed to skipped or not started.
  std::vector<common::Picture> inputs;
  common::Picture output;
};

std::string gallery_html(const std::vector<Exhibit>& exhibits, const std::string& device);

}  // namespace tutor
