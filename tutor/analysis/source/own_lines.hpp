// Which lines of a file a student wrote, and which came with its skeleton.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace tutor {

// A run of lines that stands where the skeleton has others, or none. Either may be empty.
struct Hunk {
  int first = 0, end = 0;
  std::vector<std::string> given;
};

// White space and comments do not count.
std::vector<Hunk> differences_from(const std::string& skeleton, const std::string& text);
// The lines of those hunks that hold code.
std::set<int> own_lines(const std::string& skeleton, const std::string& text);

}  // namespace tutor
