#include "tutor/instructor/grading/overrides.hpp"

#include <algorithm>
#include <set>

#include "common/check.hpp"
#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/submissions/names.hpp"

namespace tutor {
namespace {

using Action = Override::Action;
using Cells = std::vector<std::string>;
using common::UsageError;

constexpr int overrides_format = 1;
const Cells usual_columns = {"student", "exercise", "points", "reason"};

void read_action(const std::string& cell, Override& row) {
  const std::string text = common::lower_case(replace_all(cell, "\u00a0", " "));
  if (text.empty() || text == "ignore") {
    row.action = text.empty() ? Action::comment : Action::ignore;
    return;
  }
  if (starts_with(text, "is ")) {
    row.action = Action::assign;
    row.owner = trim(cell.substr(3));
    return;
  }
  // A spreadsheet drops the sign of +1, so there are words too.
  for (const auto& [word, action, sign] : {std::tuple("add ", Action::adjust, 1),
                                           {"+", Action::adjust, 1},
                                           {"deduct ", Action::adjust, -1},
                                           {"-", Action::adjust, -1},
                                           {"extend ", Action::extend, 1},
                                           {"late ", Action::late, 1},
                                           {"", Action::set, 1}}) {
    const std::optional<double> amount =
        starts_with(text, word) ? parse_amount(trim(text.substr(std::string(word).size())))
                                : std::nullopt;
    if (amount) {
      row.action = action;
      row.amount = sign * *amount;
      return;
    }
  }
  throw UsageError(cat("\"", cell,
                       "\" is not a number of points, nor one of: add N, deduct N, extend DAYS, "
                       "late DAYS, is STUDENT, ignore"));
}

Override read_row(const Cells& columns, Cells cells, char delimiter) {
  const size_t points = std::find(columns.begin(), columns.end(), "points") - columns.begin();
  if (delimiter == ',' && points + 1 < cells.size() && !cells[points].empty() &&
      !contains(cells[points], ".") &&
      std::isdigit(static_cast<unsigned char>(cells[points].back())) != 0 &&
      !cells[points + 1].empty() &&
      cells[points + 1].find_first_not_of("0123456789") == std::string::npos &&
      (cells.size() > columns.size() || columns[points + 1] == "reason")) {
    throw UsageError(cat("the comma in ", cells[points], ",", cells[points + 1],
                         " starts a new cell: write a decimal point, and a reason in words"));
  }
  // A last reason that was typed without quotes may have commas in it.
  if (cells.size() > columns.size() && columns.back() != "reason") {
    throw UsageError("there are more cells than headings: put a cell with a comma in quotes");
  }
  cells.resize(std::max(cells.size(), columns.size()));
  cells[columns.size() - 1] =
      join({cells.begin() + static_cast<std::ptrdiff_t>(columns.size()) - 1, cells.end()}, ", ");
  const auto cell = [&](const char* column) {
    return cells[std::find(columns.begin(), columns.end(), column) - columns.begin()];
  };
  Override row = {0, cell("student"), common::lower_case(cell("exercise"))};
  row.exercise = row.exercise == "all" || row.exercise == "total" ? "" : row.exercise;
  row.reason = printable(cell("reason"));
  if (row.student.empty() || row.reason.empty()) {
    throw UsageError("expected a student, an exercise, the points and a reason");
  }
  read_action(cell("points"), row);
  if (row.exercise.empty() && row.action == Action::set) {
    throw UsageError("a mark is set for one exercise: name it, or use add N or deduct N");
  }
  if (!row.exercise.empty() && row.action >= Action::ignore) {
    throw UsageError("this is about a whole submission: leave the exercise empty");
  }
  return row;
}

void check_against(const std::vector<ExerciseRubric>& rubrics, const Override& row) {
  double max = 0;
  for (const ExerciseRubric& rubric : rubrics) {
    max += row.exercise.empty() || rubric.name == row.exercise ? rubric.points : 0;
  }
  if (std::none_of(rubrics.begin(), rubrics.end(), [&](const ExerciseRubric& rubric) {
        return row.exercise.empty() || rubric.name == row.exercise;
      })) {
    throw UsageError(
        cat(row.exercise,
            " is not graded in this run: add it to --exercises, or start the row with #"));
  }
  if (row.action <= Action::adjust && std::abs(row.amount) > max) {
    throw UsageError(
        cat(row.exercise.empty() ? "the whole" : row.exercise, " is worth only ", max, " points"));
  }
}

}  // namespace

std::string Override::fingerprint() const {
  return tutor::fingerprint(
      join({student, exercise, cat(static_cast<int>(action)), cat(amount), reason}, "\n"));
}

bool Override::judges_work() const {
  return action <= Action::adjust && !exercise.empty();
}

std::vector<Override> read_overrides(const fs::path& file) {
  const std::string text = common::read_text(file);
  if (std::atoi(between(text, "# format ", "\n").c_str()) > overrides_format) {
    common::refuse(file, "these overrides are for a newer cltutor");
  }
  const char delimiter = common::delimiter_of(text);
  std::vector<Override> rows;
  Cells columns = usual_columns;
  for (const common::TableRow& line : common::read_table(file)) {
    Cells keys(line.cells.size());
    std::transform(line.cells.begin(), line.cells.end(), keys.begin(), name_key);
    const auto has = [&](const std::string& key) {
      return std::count(keys.begin(), keys.end(), key) > 0;
    };
    try {
      if (std::all_of(usual_columns.begin(), usual_columns.end(), has)) {
        columns = keys;
      } else if (keys.size() > 1 && keys[1] == "exercise") {
        columns = usual_columns;  // Under other names.
      } else if (has("exercise") && has("student")) {
        throw UsageError(cat("the headings must include ", join(usual_columns, ", ")));
      } else if (!starts_with(line.cells[0], "# ")) {  // A spreadsheet may put a comment in quotes.
        rows.push_back(read_row(columns, line.cells, delimiter));
        rows.back().line = line.line;
      }
    } catch (const UsageError& failure) {
      common::refuse_line(file, line.line, failure.what());
    }
  }
  return rows;
}

std::vector<Override> resolve_overrides(const std::vector<Override>& rows, const fs::path& file,
                                        const Course& course, const std::vector<Student>& students,
                                        const std::vector<ExerciseRubric>& rubrics) {
  std::vector<Override> resolved;
  std::set<std::tuple<std::string, std::string, Action>> seen;
  for (Override row : rows) {
    if (row.action >= Action::ignore) {
      continue;
    }
    try {
      const std::vector<const Student*> found = find_students(students, row.student);
      row.exercise = row.exercise.empty() ? "" : course.find(row.exercise).name;
      check_against(rubrics, row);
      const std::string typed = name_key(row.student);
      for (const Student* student : found) {
        const std::optional<Submission>& work = student->submission;
        row.names_group = (student->person && name_key(student->person->group) == typed) ||
                          (work && name_key(work->student) == typed);
        row.student = student->name;
        const bool adds_up = row.action == Action::adjust || row.action == Action::comment;
        if (!adds_up && !seen.emplace(row.student, row.exercise, row.action).second) {
          throw UsageError(cat("an earlier row already sets that for ", row.student));
        }
        resolved.push_back(row);
      }
    } catch (const UsageError& failure) {
      common::refuse_line(file, row.line, failure.what());
    }
  }
  return resolved;
}

std::string empty_overrides() {
  return cat("# format ", overrides_format, "\n", join(usual_columns, ","), "\n");
}

}  // namespace tutor
