#include "tutor/instructor/platforms/upload.hpp"

#include <algorithm>

#include "common/check.hpp"
#include "common/io/encoding.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/platforms/canvas.hpp"
#include "tutor/instructor/submissions/names.hpp"
#include "tutor/judging/marks.hpp"

namespace tutor {
namespace {

using Cells = std::vector<std::string>;

Cells those(const Cells& headings, const std::function<bool(const std::string&)>& is_wanted) {
  Cells found;
  std::copy_if(headings.begin(), headings.end(), std::back_inserter(found), is_wanted);
  return found;
}

// One past the last if there is none.
size_t column_of(const Cells& headings, const std::string& key) {
  return std::find_if(headings.begin(), headings.end(),
                      [&](const std::string& heading) { return name_key(heading) == key; }) -
         headings.begin();
}

Cells columns_for_marks(const Cells& headings, const std::string& wanted) {
  const std::string start = common::lower_case(trim(wanted));
  if (!start.empty()) {
    const Cells whole =
        those(headings, [&](const std::string& any) { return common::lower_case(any) == start; });
    Cells begun = those(headings, [&](const std::string& any) {
      return starts_with(common::lower_case(any), start);
    });
    // "Week 1" is the assignment "Week 1 (4711)", and not "Week 10 (4712)".
    const Cells titled = those(begun, [&](const std::string& any) {
      return is_assignment_heading(any) && any.rfind(" (") == start.size();
    });
    return !whole.empty() ? whole : !titled.empty() ? titled : begun;
  }
  if (is_canvas_heading(headings)) {
    return those(headings, is_assignment_heading);
  }
  return those(headings, [](const std::string& any) {
    const Cells usual = {"grade", "mark", "points", "score"};
    return std::count(usual.begin(), usual.end(), name_key(any)) > 0 || contains(any, "MaxPoints:");
  });
}

}  // namespace

UploadSheet::UploadSheet(const Roster& roster, const std::string& column) : roster_(roster) {
  const Person& first = roster.people().front();
  const Cells& headings = roster.rows()[first.heading].cells;
  const Cells found = columns_for_marks(headings, column);
  const bool may_add = column.empty() && first.platform_id.empty();
  if (found.size() > 1 || (found.empty() && !may_add)) {
    throw common::UsageError(
        cat(column.empty() ? "The roster does not say which column takes the marks"
                           : cat("The column \"", column, "\" is ",
                                 found.empty() ? "not on the roster" : "ambiguous"),
            ". Give --column one of: ", printable(join(found.empty() ? headings : found, "; "))));
  }
  heading_ = found.empty() ? "" : found.front();
  if (!first.platform_id.empty() && !scale_for(first) &&
      (column_of(headings, "scale") < headings.size() ||
       (is_canvas_heading(headings) && !is_assignment_heading(heading_)))) {
    throw common::UsageError(
        cat("The roster's column \"", printable(heading_), "\" does not take points."));
  }
  for (const Person& person : heading_.empty() ? roster.people() : std::vector<Person>()) {
    const common::TableRow& row = roster.rows()[person.heading];
    set_cell(row, row.cells.size(), "total");
    set_cell(roster.rows()[person.row], row.cells.size(), "");
  }
  // Canvas would take the column that the instructor added for a new assignment.
  if (const size_t group = column_of(headings, "group");
      is_canvas_heading(headings) && group < headings.size()) {
    for (const common::TableRow& row : roster.rows()) {
      if (group + 1 < row.starts.size()) {
        edits_[row.starts[group] - 1] = {row.starts[group + 1] - 1, ""};
      }
    }
  }
}

std::optional<double> UploadSheet::scale_for(const Person& person) const {
  const Cells& headings = roster_.rows()[person.heading].cells;
  const auto number_in = [](const Cells& cells, size_t column) {
    return column < cells.size() ? parse_points(cells[column]) : std::nullopt;
  };
  for (size_t i = person.heading; is_canvas_heading(headings) && i < person.row; ++i) {
    if (is_points_possible(roster_.rows()[i].cells)) {
      return number_in(roster_.rows()[i].cells,
                       std::find(headings.begin(), headings.end(), heading_) - headings.begin());
    }
  }
  if (contains(heading_, "MaxPoints:")) {  // Brightspace's "<Numeric MaxPoints:10 Weight:5>".
    return parse_points(between(replace_all(heading_, ">", " "), "MaxPoints:", " "));
  }
  return number_in(roster_.rows()[person.row].cells, column_of(headings, "maximumgrade"));
}

void UploadSheet::set_cell(const common::TableRow& row, size_t column, const std::string& text) {
  const size_t cells = row.starts.size() - 1;
  if (column < cells) {
    edits_[row.starts[column]] = {row.starts[column + 1] - 1, text};
  } else {
    const size_t end = row.starts.back() - 1;
    edits_[end] = {end, std::string(column + 1 - cells, roster_.delimiter()) + text};
  }
}

void UploadSheet::set_mark(const Person& person, double points, double max) {
  const Cells& headings = roster_.rows()[person.heading].cells;
  const size_t column =
      heading_.empty() ? headings.size()
                       : std::find(headings.begin(), headings.end(), heading_) - headings.begin();
  const double scale = scale_for(person).value_or(0);
  set_cell(roster_.rows()[person.row], column,
           points_text(scale > 0 && max > 0 ? points / max * scale : points));
}

std::string UploadSheet::bytes() const {
  std::string text;
  size_t done = 0;
  for (const auto& [start, edit] : edits_) {
    text += roster_.text().substr(done, start - std::min(start, done)) + edit.second;
    done = edit.first;
  }
  text += roster_.text().substr(done);
  // Both platforms read UTF-8, and a spreadsheet does if it finds a byte-order mark.
  const std::string& given = roster_.bytes();
  const bool was_plain = common::to_utf8(given, "UTF-8") == given && !starts_with(given, "\ufeff");
  return (was_plain ? "" : "\ufeff") +
         (contains(given, "\r") ? replace_all(text, "\n", "\r\n") : text);
}

}  // namespace tutor
