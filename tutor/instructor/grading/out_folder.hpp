// What lies where in the folder that `grade` writes.
#pragma once

#include <string>

#include "tutor/base/files.hpp"
#include "tutor/instructor/submissions/names.hpp"

namespace tutor {

struct OutFolder {
  fs::path root;

  fs::path terms() const { return root / "run.json"; }
  fs::path rubric() const { return root / "rubric.txt"; }
  fs::path roster() const { return root / "roster.csv"; }
  fs::path overrides() const { return root / "overrides.csv"; }
  fs::path grades() const { return root / "grades.csv"; }
  fs::path known() const { return root / "register.json"; }
  fs::path upload() const { return root / "upload.csv"; }
  fs::path feedback_zip() const { return root / "feedback.zip"; }
  fs::path class_page() const { return root / "class.html"; }
  fs::path feedback_dir() const { return root / "feedback"; }
  fs::path results_dir() const { return root / "results"; }
  fs::path sources_dir(const std::string& exercise) const { return root / "sources" / exercise; }

  fs::path result(const std::string& student) const {
    return results_dir() / (file_name_for(student) + ".json");
  }
  fs::path feedback(const std::string& student) const {
    return feedback_dir() / (file_name_for(student) + ".html");
  }
  // A folder for each exercise and in it one for each student, as similarity tools expect.
  fs::path sources(const std::string& exercise, const std::string& student) const {
    return sources_dir(exercise) / file_name_for(student);
  }
  fs::path skeleton(const std::string& exercise) const { return root / "skeletons" / exercise; }
};

}  // namespace tutor
