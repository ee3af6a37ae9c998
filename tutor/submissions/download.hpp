// Works out whose files are whose in what a learning platform gives an instructor.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tutor/course/course.hpp"

namespace tutor {

// A file, folder or archive that a student handed in.
struct Upload {
  fs::path path;
  std::string name;  // As the student called it, without what the platform added.
};

struct Submission {
  std::string student;      // No two in a download are the same.
  std::string platform_id;  // Moodle's participant number, or Canvas's user ID.
  std::vector<Upload> uploads;
};

class Download {
 public:
  // `path` is a folder or an archive. `left_out` is passed over if it lies in there.
  Download(const Course& course, const fs::path& path, const fs::path& left_out = {});

  const std::vector<Submission>& submissions() const { return submissions_; }  // By name.
  // Files that belong to nobody who can be named.
  const std::vector<std::string>& strays() const { return strays_; }

 private:
  std::optional<TemporaryFolder> unpacked_;
  std::vector<Submission> submissions_;
  std::vector<std::string> strays_;
};

}  // namespace tutor
