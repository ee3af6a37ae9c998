// The list of exercises, and where their files are.
#pragma once

#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/cases/spec.hpp"

namespace tutor {

// One line of exercises/course.txt.
struct Exercise {
  std::string folder;  // "05_rotate"
  std::string name;    // "rotate"
  std::string spec;
  std::vector<std::string> traits;  // Of: images, local_memory, fast, opencv.
  std::string teaches;

  bool has(const std::string& trait) const;
  std::string number() const { return folder.substr(0, folder.find('_')); }

  // Under a course's or a student's folder.
  fs::path lesson_dir() const { return fs::path("exercises") / folder; }
  fs::path host_file() const { return lesson_dir() / (name + ".cpp"); }
  fs::path kernel_file() const { return fs::path("kernels") / (name + ".cl"); }
};

// A checkout, an installed copy, or a hand-out, which has no solutions.
struct Course {
  fs::path root;
  std::vector<Exercise> exercises;

  fs::path sample_dir() const { return root / "images"; }
  fs::path solution_dir(const Exercise& exercise) const {
    return root / "solutions" / exercise.folder;
  }
  bool has_solutions() const { return fs::is_directory(root / "solutions"); }

  // By name, number, folder, or the path of one of its files. Throws common::UsageError.
  const Exercise& find(const std::string& wanted) const;
  // Those named, or all of them if none is.
  std::vector<Exercise> select(const std::vector<std::string>& names) const;
  Spec spec(const Exercise& exercise, std::uint64_t seed) const;
};

Course load_course(const fs::path& root);

}  // namespace tutor
