// Works out whose files are whose in what a learning platform gives an instructor.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tutor/course/course.hpp"

namespace tutor {

// What the name of an entry in a download says.
struct Owner {
  std::string student, platform_id;
  std::string file;
  bool is_late = false;
  std::string moodle_folder;
};

// How well a roster knows an owner.
enum class Known { not_at_all, by_number, by_name };
using Familiarity = std::function<Known(const Owner&)>;

// A file, folder or archive that a student handed in.
struct Upload {
  fs::path path;
  std::string name;      // As the student called it, without what the platform added.
  std::string download;  // The whole path of the download that held it.
  bool is_late = false;
};

// A student's, or a group's.
struct Submission {
  std::string student;          // No two in a class are the same.
  std::string platform_id;      // Moodle's participant or group number, or Canvas's user ID.
  std::vector<Upload> uploads;  // Earlier downloads first. None if only an earlier run saw them.
  std::string moodle_folder;    // Where Moodle expects their feedback.

  // Without the number that tells namesakes apart.
  std::string plain_name() const;
};

class Download {
 public:
  // `path` is a folder or an archive. `left_out` is passed over if it lies in there. If it is all
  // one student's work, they are called `lone_student`, or else after `path`.
  Download(const Course& course, const fs::path& path, const fs::path& left_out = {},
           const std::string& lone_student = "", const Familiarity& familiarity = {});

  const std::vector<Submission>& submissions() const { return submissions_; }  // By name.
  // Files that belong to nobody who can be named.
  const std::vector<std::string>& strays() const { return strays_; }

 private:
  std::optional<TemporaryFolder> unpacked_;
  std::vector<Submission> submissions_;
  std::vector<std::string> strays_;
};

// Whether `grade` wrote this folder.
bool is_graded_folder(const fs::path& folder);

}  // namespace tutor
