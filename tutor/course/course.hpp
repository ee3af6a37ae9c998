// The list of exercises, and where their files are.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/base/named.hpp"
#include "tutor/course/cases/spec.hpp"

namespace tutor {

// docs/architecture.md says what each one does.
NAMED_ENUM(Trait, images, local_memory, fast, opencv, overlap, resident, one_pass)

struct ExerciseFile;

// One line of exercises/course.txt, or an instructor's own folder.
struct Exercise {
  std::string folder;  // "05_rotate"
  std::string name;    // "rotate"
  std::string spec;
  std::vector<Trait> traits;
  std::string teaches;
  std::shared_ptr<const ExerciseFile> own;  // Null for an exercise of the course's.
  // Its lesson's first steps, in files of their own. They are checked like an exercise, but they
  // are not in the course's list, and never graded.
  std::shared_ptr<const Exercise> drills;
  bool is_drills = false;

  bool has(Trait trait) const;
  std::string number() const { return own ? "--" : folder.substr(0, folder.find('_')); }

  // Under a course's or a student's folder.
  fs::path lesson_dir() const { return fs::path("exercises") / folder; }
  fs::path host_file() const { return lesson_dir() / (name + ".cpp"); }
  fs::path kernel_file() const { return fs::path("kernels") / (name + ".cl"); }
};

// A checkout, an installed copy, or a hand-out, which has no solutions.
struct Course {
  fs::path root;
  std::vector<Exercise> exercises;
  std::vector<std::string> usual;  // Those that came with --course.
  int hints_allowed = 99;          // A hand-out may have fewer.

  fs::path sample_dir() const { return root / "images"; }
  fs::path solution_dir(const Exercise& exercise) const;
  fs::path lesson(const Exercise& exercise) const;
  bool has_solutions() const { return fs::is_directory(root / "solutions"); }
  // The edit that mends a program is as good as the third hint.
  bool shows_edits() const { return hints_allowed >= 3; }
  bool has_solution(const Exercise& exercise) const;

  // Whether an exercise or its drills have just this name.
  bool has(const std::string& name) const;
  // By name, number, folder, or the path of one of its files. Throws common::UsageError.
  const Exercise& find(const std::string& wanted) const;
  // Those named. If none is: the usual ones, or else all. Drills are refused unless allowed.
  std::vector<Exercise> select(const std::vector<std::string>& names,
                               bool allows_drills = false) const;
  // Every exercise, after its drills.
  std::vector<const Exercise*> with_drills() const;
  // An own exercise's has references only in a hand-out: see spec_to_judge.
  Spec spec(const Exercise& exercise, std::uint64_t seed) const;
};

inline const fs::path course_list = "exercises/course.txt";
inline const fs::path score_list = "exercises/scores.txt";
inline const fs::path released_list = "exercises/released.txt";
inline const fs::path handout_manifest = ".handout";
Course load_course(const fs::path& root);
std::string course_list_line(const Exercise& exercise);
// What an instructor's command does there.
[[noreturn]] void refuse_in_handout();

}  // namespace tutor
