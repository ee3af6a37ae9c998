// The folder in which a student works: a clone or a hand-out.
#pragma once

#include "tutor/base/turns.hpp"
#include "tutor/course/sources.hpp"

namespace tutor {

// The course that this executable was built from or installed with.
Course own_course();

// That course's root, unless this is an installed copy: then the course folder around the working
// directory, if there is one.
std::optional<fs::path> student_folder();
// Fails if there is none.
Course student_course();

// Whose solutions may be shown or run: in a hand-out, that course, which has none.
Course course_of_solutions();

// Progress, backups and the pictures of failures.
inline fs::path notes_dir(const Course& course) {
  return course.root / ".cltutor";
}

// While it lives, no other command changes the progress or the backups. Take only one at a time.
class NotesLock {
 public:
  explicit NotesLock(const Course& course);

 private:
  FileLock lock_;
};

inline Sources own_sources(const Course& course, const Exercise& exercise) {
  return student_sources(course, exercise, course.root);
}

// The sections of the exercise's hints.md, without their headings.
std::vector<std::string> read_hints(const Course& course, const Exercise& exercise);

}  // namespace tutor
