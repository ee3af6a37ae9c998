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
  bool has_speed = false;           // A _fast exercise does, and one with limits on counts.
  std::vector<StageWeight> stages;  // They divide the share for results.
  // In percent.
  double slip = 50;    // Of what one named slip costs, this much is given back.
  double halves = 80;  // The most that marking the kernel and the host apart can give.
  double late = 0;     // Taken from the mark for each day.
  std::map<std::string, std::optional<double>> slips;  // Their names, and any prices of their own.
  bool is_own = false;  // An instructor's, whose graded cases a student cannot replay.

  double price_of(const std::string& slip_name) const;
  bool prices_slips() const;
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
  void require_defaults_count(const Course& course, std::vector<Exercise> exercises) const;
  // Null if the section does not set it.
  const Setting* find(const std::string& section, std::string_view key) const;

  fs::path file_;
  bool gives_part_marks_ = true;  // Format 1 had none.
  std::vector<std::string> exercises_;
  std::map<std::string, std::vector<Setting>> sections_;
};

// `file`, or else the course's own rubric.txt, or else the default.
Rubric choose_rubric(const Course& course, const fs::path& file);

// A rubric file that leaves nothing to the defaults.
std::string rubric_text(const std::vector<ExerciseRubric>& rubrics);

// A number of at least 0 with a decimal point or comma, and nothing else.
std::optional<double> parse_points(const std::string& text);

}  // namespace tutor
