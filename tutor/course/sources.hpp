// The source files of one exercise, whoever wrote them.
#pragma once

#include <string>
#include <vector>

#include "tutor/course/course.hpp"

namespace tutor {

struct SourceFile {
  std::string name;  // "rotate.cl"
  fs::path path;     // Where it came from. Empty if it is the skeleton's.
  std::string text;  // UTF-8 with LF line ends.
};

struct Sources {
  SourceFile host, kernel;
  std::vector<SourceFile> headers;

  std::vector<SourceFile> all() const;
  // Changes with any name or text, and with nothing else.
  std::string fingerprint() const;
};

// Where a hand-out keeps its untouched skeletons, as it has no solutions to make them from.
inline const fs::path skeleton_store = ".skeletons";

Sources solution_sources(const Course& course, const Exercise& exercise);
Sources skeleton_sources(const Course& course, const Exercise& exercise);
// From exercises/ and kernels/ in a student's folder. The skeleton stands in for a missing file.
Sources student_sources(const Course& course, const Exercise& exercise, const fs::path& folder);

// Different files compete for one name, and nothing says which is meant.
struct AmbiguousSources : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Whether a file's ending is a header's or a kernel's.
bool can_be_included(const std::string& file);
// Whether a folder of this name holds no work of a student's.
bool is_passed_over(const std::string& folder);

// Searches `folder` at any depth, following no links. Files under exercises/ and kernels/ win;
// solutions/, build/ and hidden folders are passed over. Throws AmbiguousSources.
Sources find_sources(const Course& course, const Exercise& exercise, const fs::path& folder);

// Whether they are the skeleton's, but for white space.
bool is_untouched(const Course& course, const Exercise& exercise, const Sources& sources);

}  // namespace tutor
