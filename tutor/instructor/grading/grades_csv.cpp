// grades.csv, for a spreadsheet.
#include "common/io/table.hpp"
#include "tutor/base/ini.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/publish.hpp"

namespace tutor {
namespace {

// A spreadsheet would run a cell that starts like a formula, even in quotes.
std::string as_text(const std::string& text) {
  return trim(text).find_first_of("=+-@") == 0 ? "'" + text : text;
}

std::string text_cell(const std::string& value) {
  const std::string text = as_text(value);
  const bool plain = text.find_first_of(",;\"\t\r\n#") == std::string::npos && trim(text) == text;
  return plain ? text : cat("\"", replace_all(text, "\"", "\"\""), "\"");
}

std::string points_cell(const std::optional<double>& points) {
  return points ? points_text(*points) : "";
}

std::string note_on(const Transcript& transcript) {
  std::vector<std::string> notes;
  for (const std::string& flag : transcript.flags()) {
    notes.push_back("needs attention: " + flag);
  }
  if (!transcript.student.submission && transcript.student.missing.empty()) {
    notes.emplace_back("nothing handed in");
  }
  append(notes, transcript.notes);
  return join(notes, "; ");
}

}  // namespace

EarlierMarks::EarlierMarks(const fs::path& grades) {
  try {
    const std::vector<common::TableRow> rows = common::read_table(grades);
    for (size_t row = 1; row < rows.size(); ++row) {
      const std::vector<std::string>& cells = rows[row].cells;
      for (size_t i = 1; i < std::min(cells.size(), rows[0].cells.size()); ++i) {
        cells_[{cells[0], rows[0].cells[i]}] = cells[i];
      }
    }
  } catch (const std::exception&) {
    cells_.clear();  // There is none yet, or a spreadsheet has spoilt it.
  }
}

std::vector<std::string> EarlierMarks::changes_in(const Transcript& transcript) const {
  const auto text = [](std::optional<double> any) { return any ? points_text(*any) : "no mark"; };
  std::vector<std::string> changes;
  const auto compare = [&](const std::string& heading, std::optional<double> points) {
    const auto cell = cells_.find({as_text(transcript.student.name), heading});
    if (cell != cells_.end() && text(parse_amount(cell->second)) != text(points)) {
      changes.push_back(cat(transcript.student.name, ": ", heading, ": ",
                            text(parse_amount(cell->second)), " -> ", text(points)));
    }
  };
  for (const Grade& grade : transcript.grades) {
    compare(grade.outcome.report.name, grade.points());
  }
  if (changes.empty()) {
    compare("total", transcript.total());
  }
  return changes;
}

std::string grades_heading(const Gradebook& book) {
  std::string row = "\xEF\xBB\xBFstudent,";  // Without this mark, Excel garbles accents.
  for (const ExerciseRubric& rubric : book.rubrics) {
    row += rubric.name + ",";
  }
  return row + "total,max,id,name,note\r\n";
}

std::string grades_row(const Gradebook& book, const Transcript& transcript) {
  const Student& student = transcript.student;
  std::vector<std::string> cells = {text_cell(student.name)};
  for (const Grade& grade : transcript.grades) {
    cells.push_back(points_cell(grade.points()));
  }
  cells.insert(cells.end(),
               {points_cell(transcript.total()), points_text(book.max()), text_cell(student.id()),
                text_cell(student.roster_name()), text_cell(note_on(transcript))});
  return join(cells, ",") + "\r\n";
}

}  // namespace tutor
