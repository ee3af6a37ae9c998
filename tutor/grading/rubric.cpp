#include "tutor/grading/rubric.hpp"

#include <algorithm>
#include <array>

#include "common/check.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

constexpr int format = 1;
constexpr const char* every_exercise = "default";
constexpr std::string_view stage_prefix = "stage ";

constexpr std::array<std::pair<std::string_view, double ExerciseRubric::*>, 5> keys = {{
    {"points", &ExerciseRubric::points},
    {"results", &ExerciseRubric::results},
    {"memory", &ExerciseRubric::memory},
    {"cleanup", &ExerciseRubric::cleanup},
    {"speed", &ExerciseRubric::speed},
}};

bool has_key(const ExerciseRubric& rubric, std::string_view key) {
  return key != "speed" || rubric.has_speed;
}

// Making a call succeed is far less than getting results right, so pow2's five such stages
// together weigh half as much as its one stage of results.
ExerciseRubric default_rubric(const Course& course, const Exercise& exercise) {
  ExerciseRubric rubric = {exercise.name};
  rubric.has_speed = exercise.has("fast");
  rubric.speed = rubric.has_speed ? rubric.results + rubric.memory + rubric.cleanup : 0;
  for (const Stage& stage : course.spec(exercise, 1).stages) {
    rubric.stages.push_back({stage.name, stage.cases.empty() ? 1.0 : 10.0, !stage.cases.empty()});
  }
  return rubric;
}

// Null if the rubric has no such key. `known` gets those that it has.
double* find_setting(ExerciseRubric& rubric, const std::string& key,
                     std::vector<std::string>& known) {
  for (const auto& [name, member] : keys) {
    if (has_key(rubric, name) && known.emplace_back(name) == key) {
      return &(rubric.*member);
    }
  }
  for (StageWeight& stage : rubric.stages) {
    if (known.emplace_back(cat(stage_prefix, stage.name)) == key) {
      return &stage.weight;
    }
  }
  return nullptr;
}

}  // namespace

std::optional<double> parse_points(const std::string& text) {
  const std::string number = replace_all(text, ",", ".");
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  const bool plain =
      !number.empty() && number.find_first_not_of("0123456789.") == std::string::npos;
  return plain && *end == '\0' && value < 1e9 ? std::optional(value) : std::nullopt;
}

Rubric::Rubric(const Course& course, const fs::path& file) : file_(file) {
  std::string section;
  bool has_format = false;
  int number = 0;
  for (const std::string& whole_line : split(common::read_text(file), '\n')) {
    const std::string line = trim(whole_line.substr(0, whole_line.find('#')));
    const auto refuse = [&, at = ++number](const std::string& cause) {
      common::refuse_line(file, at, cause);
    };
    const size_t equals = line.rfind('=');
    const std::string key = trim(line.substr(0, equals));
    const double value = parse_points(trim(line.substr(equals + 1))).value_or(-1);
    if (line.empty()) {
      continue;
    }
    if (!has_format) {
      if (key != "format" || value != format) {
        refuse(key == "format" && value > format
                   ? "this rubric is for a newer cltutor"
                   : cat("a rubric starts with the line: format = ", format));
      }
      has_format = true;
    } else if (line.front() == '[' && line.back() == ']') {
      section = trim(line.substr(1, line.size() - 2));
      try {
        if (section != every_exercise) {
          section = exercises_.emplace_back(course.find(section).name);
        }
      } catch (const common::UsageError& failure) {
        refuse(failure.what());
      }
    } else if (equals == std::string::npos || value < 0) {
      refuse("expected [EXERCISE], or NAME = NUMBER with a number of at least 0");
    } else {
      sections_[section.empty() ? every_exercise : section].push_back({key, value, number});
    }
  }
}

void Rubric::apply(const std::string& section, ExerciseRubric& rubric) const {
  if (sections_.count(section) == 0) {
    return;
  }
  for (const Setting& setting : sections_.at(section)) {
    if (section == every_exercise && !has_key(rubric, setting.key)) {
      continue;
    }
    std::vector<std::string> known;
    double* value = find_setting(rubric, setting.key, known);
    if (value == nullptr) {
      common::refuse_line(
          file_, setting.line,
          cat(rubric.name, " has no \"", setting.key, "\". It has: ", join(known, ", ")));
    }
    *value = setting.value;
  }
}

std::vector<ExerciseRubric> Rubric::resolve(const Course& course,
                                            const std::vector<Exercise>& exercises) const {
  std::vector<ExerciseRubric> rubrics;
  for (const Exercise& exercise : exercises) {
    ExerciseRubric& rubric = rubrics.emplace_back(default_rubric(course, exercise));
    apply(every_exercise, rubric);
    apply(exercise.name, rubric);
    const auto counts = [](const StageWeight& stage) {
      return stage.has_results && stage.weight > 0;
    };
    if (rubric.results == 0 || std::none_of(rubric.stages.begin(), rubric.stages.end(), counts)) {
      common::refuse(file_, cat("the results of ", exercise.name,
                                " count for nothing: its share for results, and a stage that "
                                "checks them, must be above 0"));
    }
  }
  return rubrics;
}

std::string rubric_text(const std::vector<ExerciseRubric>& rubrics) {
  std::string text =
      cat("# An exercise's points are divided in the proportions of its shares, and the share for\n"
          "# results in the proportions of its stages.\n"
          "format = ",
          format, "\n");
  for (const ExerciseRubric& rubric : rubrics) {
    text += cat("\n[", rubric.name, "]\n");
    for (const auto& [name, member] : keys) {
      text += has_key(rubric, name) ? cat(name, " = ", rubric.*member, "\n") : "";
    }
    for (const StageWeight& stage : rubric.stages) {
      text += cat(stage_prefix, stage.name, " = ", stage.weight, "\n");
    }
  }
  return text;
}

}  // namespace tutor
