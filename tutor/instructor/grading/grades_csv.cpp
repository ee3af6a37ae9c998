// grades.csv, for a spreadsheet.
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/publish.hpp"

namespace tutor {
namespace {

// A spreadsheet would run a cell that starts like a formula, even in quotes.
std::string text_cell(std::string text) {
  if (trim(text).find_first_of("=+-@") == 0) {
    text.insert(0, "'");
  }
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
