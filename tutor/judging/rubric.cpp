#include "tutor/judging/rubric.hpp"

#include <algorithm>
#include <array>

#include "common/check.hpp"
#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"
#include "tutor/report/report.hpp"

namespace tutor {
namespace {

constexpr int format = 2;
constexpr const char* every_exercise = "default";
constexpr std::string_view stage_prefix = "stage ";
constexpr std::string_view slip_prefix = "slip ";
constexpr double usual_stage = 10;

constexpr std::array<std::pair<std::string_view, double ExerciseRubric::*>, 8> keys = {{
    {"points", &ExerciseRubric::points},
    {"results", &ExerciseRubric::results},
    {"memory", &ExerciseRubric::memory},
    {"cleanup", &ExerciseRubric::cleanup},
    {"speed", &ExerciseRubric::speed},
    {"slip", &ExerciseRubric::slip},
    {"halves", &ExerciseRubric::halves},
    {"late", &ExerciseRubric::late},
}};

// What a rubric that says nothing gives.
bool is_usual(std::string_view key, double value) {
  ExerciseRubric usual;
  usual.speed = usual.results + usual.memory + usual.cleanup;
  return (starts_with(key, stage_prefix) && value == usual_stage) ||
         std::any_of(keys.begin(), keys.end(), [&](const auto& known) {
           return known.first == key && usual.*known.second == value;
         });
}

bool is_percentage(const std::string& key) {
  return starts_with(key, "slip") || key == "halves" || key == "late";
}

// In lower case and without its comment.
std::string plain_line(const std::string& line) {
  return common::lower_case(on_one_line(line.substr(0, line.find('#'))));
}

bool has_key(const ExerciseRubric& rubric, std::string_view key) {
  return key != "speed" || rubric.has_speed;
}

// Making a call succeed is far less than getting results right, so pow2's five such stages
// together weigh half as much as its one stage of results.
ExerciseRubric default_rubric(const Course& course, const Exercise& exercise) {
  ExerciseRubric rubric = {exercise.name};
  rubric.is_own = exercise.own != nullptr;
  rubric.slips[to_string(Kind::unfinished_read)];
  const Spec spec = course.spec(exercise, 1);
  rubric.has_speed = exercise.has(Trait::fast) || !spec.count_limits.empty();
  rubric.speed = rubric.has_speed ? rubric.results + rubric.memory + rubric.cleanup : 0;
  for (const Stage& stage : spec.stages) {
    rubric.stages.push_back(
        {stage.name, stage.cases.empty() ? 1 : usual_stage, !stage.cases.empty()});
    for (const Case& test : stage.cases) {
      for (const Mistake& mistake : test.mistakes) {
        rubric.slips[mistake.cause];
      }
    }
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
    if (common::lower_case(known.emplace_back(cat(stage_prefix, stage.name))) == key) {
      return &stage.weight;
    }
  }
  for (auto& [name, price] : rubric.slips) {
    if (common::lower_case(known.emplace_back(cat(slip_prefix, name))) == key) {
      return &price.emplace();
    }
  }
  return nullptr;
}

}  // namespace

double ExerciseRubric::price_of(const std::string& slip_name) const {
  const auto found = slips.find(slip_name);
  return found != slips.end() ? found->second.value_or(slip) : slip;
}

bool ExerciseRubric::prices_slips() const {
  return std::any_of(slips.begin(), slips.end(),
                     [&](const auto& named) { return price_of(named.first) > 0; });
}

std::optional<double> parse_points(const std::string& text) {
  const std::string number = replace_all(text, ",", ".");
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  const bool plain =
      !number.empty() && number.find_first_not_of("0123456789.") == std::string::npos;
  return plain && *end == '\0' && value < 1e9 ? std::optional(value) : std::nullopt;
}

Rubric::Rubric(const Course& course, const fs::path& file) : file_(file) {
  std::string section = every_exercise;
  bool has_format = false;
  int number = 0;
  for (const std::string& whole_line : split(common::read_text(file), '\n')) {
    const std::string line = plain_line(whole_line);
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
      if (key != "format" || (value != 1 && value != format)) {
        refuse(key == "format" && value > format
                   ? "this rubric is for a newer cltutor"
                   : cat("a rubric starts with the line: format = ", format));
      }
      has_format = true;
      gives_part_marks_ = value > 1;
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
    } else if (is_percentage(key) && value > 100) {
      refuse(key + " is a percentage, and can be at most 100");
    } else if (const Setting* earlier = find(section, key);
               earlier != nullptr && earlier->value != value && !is_usual(key, earlier->value)) {
      refuse(cat("this would undo line ", earlier->line, ", which sets ", key, " too"));
    } else {
      sections_[section].push_back({key, value, number});
    }
  }
}

const Rubric::Setting* Rubric::find(const std::string& section, std::string_view key) const {
  const Setting* last = nullptr;
  if (const auto settings = sections_.find(section); settings != sections_.end()) {
    for (const Setting& setting : settings->second) {
      last = setting.key == key ? &setting : last;
    }
  }
  return last;
}

// Earlier releases wrote every value into every section, where it hides one added to [default].
void Rubric::require_defaults_count(const Course& course, std::vector<Exercise> exercises) const {
  for (const std::string& name : exercises_) {
    exercises.push_back(course.find(name));
  }
  for (const auto& [key, member] : keys) {
    const Setting* general = find(every_exercise, key);
    const Setting* hiding = nullptr;
    bool counts = general == nullptr || is_usual(key, general->value);
    for (const Exercise& exercise : exercises) {
      const Setting* own = find(exercise.name, key);
      counts = counts || (own == nullptr && (key != "speed" || exercise.has(Trait::fast)));
      hiding = own != nullptr && is_usual(key, own->value) ? own : hiding;
    }
    if (!counts && hiding != nullptr) {
      common::refuse_line(file_, general->line,
                          cat("this has no effect, as every exercise sets its own ", key,
                              ", as on line ", hiding->line, ". Remove those lines"));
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
  require_defaults_count(course, exercises);
  std::vector<ExerciseRubric> rubrics;
  for (const Exercise& exercise : exercises) {
    ExerciseRubric& rubric = rubrics.emplace_back(default_rubric(course, exercise));
    if (!gives_part_marks_) {
      rubric.slip = rubric.halves = 0;
    }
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

Rubric choose_rubric(const Course& course, const fs::path& file) {
  const fs::path own = course.root / "rubric.txt";
  return !file.empty() ? Rubric(course, file) : fs::exists(own) ? Rubric(course, own) : Rubric();
}

std::string rubric_text(const std::vector<ExerciseRubric>& rubrics) {
  std::string text = cat(
      "# An exercise's points are divided in the proportions of its shares, and the share for\n"
      "# results in the proportions of its stages.\n"
      "# These are percentages:\n"
      "#   slip    what is given back of the cost of a named slip; remove a # to price just one\n"
      "#   halves  the most that marking the kernel and the host program apart can give\n"
      "#   late    what each day of lateness takes from the mark\n"
      "format = ",
      format, "\n\n[", every_exercise, "]\n");
  std::map<std::string_view, double> general;
  for (const auto& [name, member] : keys) {
    for (const ExerciseRubric& rubric : rubrics) {
      if (has_key(rubric, name) && general.emplace(name, rubric.*member).second) {
        text += cat(name, " = ", rubric.*member, "\n");
      }
    }
  }
  for (const ExerciseRubric& rubric : rubrics) {
    text += cat("\n[", rubric.name, "]\n");
    for (const auto& [name, member] : keys) {
      if (has_key(rubric, name) && rubric.*member != general[name]) {
        text += cat(name, " = ", rubric.*member, "\n");
      }
    }
    for (const StageWeight& stage : rubric.stages) {
      text += cat(stage_prefix, stage.name, " = ", stage.weight, "\n");
    }
    for (const auto& [name, price] : rubric.slips) {
      text += cat(price ? "" : "# ", slip_prefix, name, " = ", rubric.price_of(name), "\n");
    }
  }
  return text;
}

}  // namespace tutor
