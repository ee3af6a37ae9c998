// What each exercise is worth, and how that is shared out.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tutor/base/ini.hpp"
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
  double near_miss = 60;  // The percentage that is given back of what one small mistake costs.
  double late = 0;        // The percentage that is taken from the mark for each day begun.
  double grace = 15;      // The minutes of lateness that cost nothing.
  bool is_grace_chosen = false;
  bool is_own = false;  // An instructor's, whose graded cases a student cannot replay.
  // Changes with what the instructor has chosen, but for `points`, `late` and `grace`.
  std::string fingerprint;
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
  // What the file's text gives this key for this exercise, even if the key is an older format's.
  std::optional<double> value_of(const std::string& exercise, const std::string& key) const;
  int format() const { return format_; }
  // What became of an older format's keys, if that is worth saying.
  std::string migration_note() const;

 private:
  struct Setting {
    std::string key;
    double value = 0;
    int line = 0;  // 0 if a migration has made it.
  };

  void add(const std::string& section, const IniEntry& entry);
  void migrate();
  void apply(const std::string& section, ExerciseRubric& rubric) const;
  void require_defaults_count(const Course& course, std::vector<Exercise> exercises) const;
  // Null if the section does not set it.
  const Setting* find(const std::string& section, std::string_view key) const;

  fs::path file_;
  int format_ = 0;
  std::vector<std::string> exercises_;
  std::map<std::string, std::vector<Setting>> sections_;
};

// `file`, or else the course's own rubric.txt, or else the default.
Rubric choose_rubric(const Course& course, const fs::path& file);

// A rubric file that leaves nothing to the defaults.
std::string rubric_text(const std::vector<ExerciseRubric>& rubrics);

}  // namespace tutor
