#include "tutor/instructor/platforms/upload.hpp"

#include <algorithm>
#include <cmath>

#include "common/check.hpp"
#include "common/io/encoding.hpp"
#include "tutor/base/ini.hpp"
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

std::string cell_at(const Cells& cells, size_t column) {
  return column < cells.size() ? cells[column] : "";
}

}  // namespace

UploadSheet::UploadSheet(const Roster& roster, const std::string& column) : roster_(roster) {
  const Person& first = roster.people().front();
  const Cells& headings = roster.headings(first);
  const Cells& as_written = roster.rows()[first.heading].cells;
  const Cells found = columns_for_marks(column.empty() ? headings : as_written, column);
  const bool may_add = column.empty() && first.platform_id.empty();
  if (roster.is_moodles() && column.empty() && found.empty()) {
    throw common::UsageError(
        "The worksheet has no column for a mark in points. Is the assignment marked on a scale of "
        "words, or not at all?");
  }
  if (found.size() > 1 || (found.empty() && !may_add)) {
    throw common::UsageError(
        cat(column.empty() ? "The roster does not say which column takes the marks"
                           : cat("The column \"", column, "\" is ",
                                 found.empty() ? "not on the roster" : "ambiguous"),
            ". Give --column one of: ", printable(join(found.empty() ? as_written : found, "; "))));
  }
  heading_ = found.empty() ? "" : found.front();
  if (!column.empty()) {
    heading_ =
        headings[std::find(as_written.begin(), as_written.end(), heading_) - as_written.begin()];
  }
  if (!first.platform_id.empty() && !parse_amount(maximum_for(first)) &&
      (column_of(headings, "scale") < headings.size() ||
       (is_canvas_heading(headings) && !is_assignment_heading(heading_)))) {
    throw common::UsageError(
        cat("The roster's column \"", printable(heading_), "\" does not take points."));
  }
  for (const Person& person : heading_.empty() ? roster.people() : std::vector<Person>()) {
    edits_[person.heading] = {column_for(person), "total"};
    edits_[person.row] = {column_for(person), ""};
  }
  if (is_canvas_heading(headings)) {
    dropped_ = other_columns(headings, points_possible(), column_for(first));
  }
}

size_t UploadSheet::column_for(const Person& person) const {
  const Cells& headings = roster_.headings(person);
  return heading_.empty()
             ? headings.size()
             : std::find(headings.begin(), headings.end(), heading_) - headings.begin();
}

Cells UploadSheet::points_possible() const {
  const Person& first = roster_.people().front();
  for (size_t i = first.heading; i < first.row; ++i) {
    if (is_points_possible(roster_.rows()[i].cells)) {
      return roster_.rows()[i].cells;
    }
  }
  return {};
}

std::string UploadSheet::maximum_for(const Person& person) const {
  const Cells& headings = roster_.headings(person);
  if (is_canvas_heading(headings)) {
    return cell_at(points_possible(), column_for(person));
  }
  if (contains(heading_, "MaxPoints:")) {  // Brightspace's "<Numeric MaxPoints:10 Weight:5>".
    return between(replace_all(heading_, ">", " "), "MaxPoints:", " ");
  }
  const size_t column = column_of(headings, "maximumgrade");
  return column < headings.size() ? cell_at(roster_.rows()[person.row].cells, column) : "";
}

std::string UploadSheet::given(const Person& person) const {
  return heading_.empty() ? "" : cell_at(roster_.rows()[person.row].cells, column_for(person));
}

// Moodle gives a mark as many decimals as its maximum.
bool UploadSheet::shows(const Person& person, double scaled_points) const {
  const std::string maximum = roster_.is_moodles() ? maximum_for(person) : "";
  const size_t point = maximum.find_first_of(".,");
  const size_t decimals = maximum.empty()              ? 2
                          : point == std::string::npos ? 0
                                                       : maximum.size() - point - 1;
  const std::optional<double> shown = parse_amount(given(person));
  return shown && std::abs(*shown - scaled_points) <= 0.5 / std::pow(10, decimals) + 1e-9;
}

double UploadSheet::scaled(const Person& person, double points, double max) const {
  const double scale = parse_amount(maximum_for(person)).value_or(0);
  return to_hundredths(scale > 0 && max > 0 ? points / max * scale : points);
}

// A platform reads numbers as it writes them, which in many languages is with a comma.
void UploadSheet::set_mark(const Person& person, double scaled_points) {
  std::string text = points_text(scaled_points);
  if (contains(maximum_for(person), ",") && contains(text, ".")) {
    text = cat("\"", replace_all(text, ".", ","), "\"");
  }
  edits_[person.row] = {column_for(person), text};
}

std::string UploadSheet::bytes() const {
  const std::string& old = roster_.text();
  std::string text;
  size_t done = 0;
  for (size_t row = 0; row < roster_.rows().size(); ++row) {
    const std::vector<size_t>& starts = roster_.rows()[row].starts;
    Cells cells;
    for (size_t i = 0; i + 1 < starts.size(); ++i) {
      cells.push_back(old.substr(starts[i], starts[i + 1] - 1 - starts[i]));
    }
    if (const auto edit = edits_.find(row); edit != edits_.end()) {
      cells.resize(std::max(cells.size(), edit->second.first + 1));
      cells[edit->second.first] = edit->second.second;
    }
    for (auto column = dropped_.rbegin(); column != dropped_.rend(); ++column) {
      if (*column < cells.size()) {
        cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(*column));
      }
    }
    text +=
        old.substr(done, starts.front() - done) + join(cells, std::string(1, roster_.delimiter()));
    done = starts.back() - 1;
  }
  text += old.substr(done);
  // Both platforms read UTF-8, and a spreadsheet does if it finds a byte-order mark.
  const std::string& given = roster_.bytes();
  const bool was_plain = common::to_utf8(given, "UTF-8") == given && !starts_with(given, "\ufeff");
  return (was_plain ? "" : "\ufeff") +
         (contains(given, "\r") ? replace_all(text, "\n", "\r\n") : text);
}

}  // namespace tutor
