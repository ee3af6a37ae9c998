// The comments that mark a solution's tasks.
#pragma once

#include <string>
#include <vector>

namespace tutor {

enum class Marker { none, task, given, end };

struct MarkedLine {
  std::string text;
  Marker marker = Marker::none;
  Marker resembles = Marker::none;  // Set if it is nearly that marker, as "//TASK" is.
};

// Every line of a source.
std::vector<MarkedLine> read_markers(const std::string& source);

}  // namespace tutor
