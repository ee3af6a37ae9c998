#include "tutor/grading/overrides.hpp"

#include "common/check.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"
#include "tutor/submissions/names.hpp"

namespace tutor {
namespace {

constexpr int format = 1;

void add_row(const std::vector<std::string>& cells, const Course& course,
             const std::vector<Student>& students, const std::vector<ExerciseRubric>& rubrics,
             Overrides& overrides) {
  if (cells.size() < 4) {
    throw common::UsageError("expected a student, an exercise, the points and a reason");
  }
  const std::string& student = find_student(students, cells[0]).name;
  const std::string& exercise = course.find(cells[1]).name;
  const std::optional<double> points = parse_points(cells[2]);
  if (!points) {
    throw common::UsageError(cat("\"", cells[2], "\" is not a number of points"));
  }
  for (const ExerciseRubric& rubric : rubrics) {
    if (rubric.name == exercise && *points > rubric.points) {
      throw common::UsageError(cat(exercise, " is worth only ", rubric.points, " points"));
    }
  }
  // A reason typed without quotes may have commas in it.
  const Override change = {*points, printable(join({cells.begin() + 3, cells.end()}, ", "))};
  if (!overrides.emplace(std::pair(student, exercise), change).second) {
    throw common::UsageError(cat("an earlier row already sets ", exercise, " for ", student));
  }
}

}  // namespace

Overrides read_overrides(const fs::path& file, const Course& course,
                         const std::vector<Student>& students,
                         const std::vector<ExerciseRubric>& rubrics) {
  if (std::atoi(between(common::read_text(file), "# format ", "\n").c_str()) > format) {
    common::refuse(file, "these overrides are for a newer cltutor");
  }
  Overrides overrides;
  for (const common::TableRow& row : common::read_table(file)) {
    const bool is_heading = row.cells.size() > 1 && name_key(row.cells[1]) == "exercise";
    try {
      // A spreadsheet may put the comment in quotes.
      if (!is_heading && !starts_with(row.cells[0], "# format ")) {
        add_row(row.cells, course, students, rubrics, overrides);
      }
    } catch (const common::UsageError& failure) {
      common::refuse_line(file, row.line, failure.what());
    }
  }
  return overrides;
}

std::string empty_overrides() {
  return cat("# format ", format, "\nstudent,exercise,points,reason\n");
}

}  // namespace tutor
