// What each exercise is worth, and how that is shared out.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tutor/course/course.hpp"

namespace tutor {

struct StageWeight {
  std::string name;
  double weight = 1;
  bool has_results = true;  // False for a stage that only needs an OpenCL call to succeed.
};

struct ExerciseRubric {
  std::string name;
  double points = 10;
  // The shares. Only their proportions matter.
  double results = 70;
  double memory = 20;
  double cleanup = 10;
  double speed = 0;
  bool has_speed = false;           // Only a _fast exercise does.
  std::vector<StageWeight> stages;  // They divide the share for results.
};

// A rubric file, which may leave anything to the defaults.
class Rubric {
 public:
  Rubric() = default;
  // Fails with the line, for anything that it does not understand or the course does not have.
  Rubric(const Course& course, const fs::path& file);

  bool is_default() const { return file_.empty(); }
  // The exercises that it has a section for, in its order.
  const std::vector<std::string>& exercises() const { return exercises_; }
  std::vector<ExerciseRubric> resolve(const Course& course,
                                      const std::vector<Exercise>& exercises) const;

 private:
  struct Setting {
    std::string key;
    double value = 0;
    int line = 0;
  };

  void apply(const std::string& section, ExerciseRubric& rubric) const;

  fs::path file_;
  std::vector<std::string> exercises_;
  std::map<std::string, std::vector<Setting>> sections_;
};

// A rubric file that leaves nothing to the defaults.
std::string rubric_text(const std::vector<ExerciseRubric>& rubrics);

// A number of at least 0 with a decimal point or comma, and nothing else.
std::optional<double> parse_points(const std::string& text);

}  // namespace tutor
