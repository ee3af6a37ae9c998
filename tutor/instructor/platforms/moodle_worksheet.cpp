#include "tutor/instructor/platforms/moodle_worksheet.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <regex>
#include <set>

#include "tutor/base/ini.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

using Column = std::vector<std::string>;  // The cells below a heading.
using CellTest = std::function<bool(const std::string&)>;

constexpr const char* digits = "0123456789";
constexpr size_t longest_cell = 300;  // Of those that matter here.

bool all_are(const Column& column, const CellTest& holds) {
  return std::all_of(column.begin(), column.end(), holds);
}

bool any_is(const Column& column, const CellTest& holds) {
  return std::any_of(column.begin(), column.end(), holds);
}

bool has_digit(const std::string& text) {
  return text.find_first_of(digits) != std::string::npos;
}

// In any language it has a year and a time of day. "-" stands for none.
bool is_date(const std::string& text) {
  static const std::regex form(R"(.*\d{4}.*\d\D{1,4}\d\d.*|.*\d[:.]\d\d.*\d{4}.*|-)");
  return std::regex_match(text, form);
}

// Moodle gives the two largest units, and leaves out the second if it is 0.
double minutes_late_in(const std::string& status) {
  static const std::regex form(R"((\d{1,4}) ([a-z]+?)s?(?: (\d{1,4}) ([a-z]+?)s?)? late)");
  static const std::map<std::string, double> minutes = {
      {"year", 365 * 24 * 60}, {"day", 24 * 60}, {"hour", 60}, {"min", 1}, {"sec", 1.0 / 60}};
  std::smatch part;
  double sum = 0;
  for (size_t i = 1; i < 5 && std::regex_search(status, part, form); i += 2) {
    sum += minutes.count(part[i + 1]) > 0 ? std::stoi(part[i]) * minutes.at(part[i + 1]) : 0;
  }
  return sum;
}

// A status is a state, and then remarks such as "3 days late", with " - " between them.
std::string state_in(const std::string& status) {
  return status.substr(0, (status + " ").find(" - "));
}

bool is_english(const std::string& state) {
  return starts_with(state, "Submitted") || starts_with(state, "Draft") ||
         state == "No submission" || state == "Reopened";
}

std::vector<Column> columns_in(const std::vector<common::TableRow>& rows) {
  std::vector<Column> columns(rows.front().cells.size());
  for (size_t row = 1; row < rows.size(); ++row) {
    for (size_t i = 0; i < columns.size(); ++i) {
      columns[i].push_back(i < rows[row].cells.size() ? rows[row].cells[i].substr(0, longest_cell)
                                                      : "");
    }
  }
  return columns;
}

// The last before `end`, or 0.
size_t dates_before(const std::vector<Column>& columns, size_t end) {
  for (size_t after = end; after > 0; --after) {
    if (all_are(columns[after - 1], is_date)) {
      return after - 1;
    }
  }
  return 0;
}

bool is_maximum(const Column& column) {
  return parse_amount(column.front()) > 0 &&
         all_are(column, [&](const std::string& cell) { return cell == column.front(); });
}

// One of the columns from `first` up to `end`. Since Moodle 4.5 each status ends in a dash. Before
// that, lateness gives it away, and if nobody is late, having fewer states than a column of names.
size_t status_among(const std::vector<Column>& columns, size_t first, size_t end) {
  const std::function<bool(const Column&)> signs[] = {
      [](const Column& column) {
        return all_are(column, [](const std::string& cell) { return ends_with(cell, " -"); });
      },
      [](const Column& column) {
        return any_is(column, [](const std::string& cell) {
          return !has_digit(state_in(cell)) && has_digit(cell) && !contains(cell, "@");
        });
      },
      [](const Column& column) {
        const std::set<std::string> states(column.begin(), column.end());
        return states.size() < std::min<size_t>(column.size(), 6) && states.count("") == 0;
      }};
  for (const auto& shows_it : signs) {
    for (size_t i = first; i < end; ++i) {
      if (shows_it(columns[i])) {
        return i;
      }
    }
  }
  return end - 1;
}

// The commonest of those that are not empty.
std::string commonest(const std::vector<std::string>& words) {
  std::map<std::string, size_t> counts = {{"", 0}};
  std::string best;
  for (const std::string& word : words) {
    best = !word.empty() && ++counts[word] > counts[best] ? word : best;
  }
  return best;
}

}  // namespace

// mod/assign/gradingtable.php has the order: the identifier; unless marking is blind, the name and
// fields such as the address; the status; perhaps three dates; perhaps the group; with a workflow
// perhaps the marker; the grade; its maximum or a scale; any workflow's state; whether the grade
// can be changed; the submission's date; any online text; and the grade's date. A site chooses the
// fields on the left, so this goes from the right.
std::optional<std::vector<std::string>> worksheet_headings(
    const std::vector<common::TableRow>& rows) {
  if (rows.size() < 2 || rows.front().cells.empty()) {
    return std::nullopt;
  }
  const std::vector<Column> columns = columns_in(rows);
  const size_t graded_at = dates_before(columns, columns.size());
  const size_t submitted_at = dates_before(columns, graded_at);
  const std::string word = participant_word(columns[0][0]);
  const auto is_identifier = [&](const std::string& cell) {
    return participant_word(cell) == word && cell != word;
  };
  if (submitted_at < 5 || word.size() < 3 || !all_are(columns[0], is_identifier) ||
      any_is(columns[submitted_at - 1],
             [](const std::string& cell) { return cell.empty() || has_digit(cell); })) {
    return std::nullopt;
  }
  std::vector<std::string> headings = rows.front().cells;
  if (headings.front() == "Identifier" && headings[graded_at] == "Last modified (grade)") {
    return headings;
  }
  const bool has_workflow = submitted_at > 5 && !is_maximum(columns[submitted_at - 2]) &&
                            is_maximum(columns[submitted_at - 3]);
  const size_t grade = submitted_at - (has_workflow ? 4 : 3);
  const size_t first = grade - std::min<size_t>(grade - 1, has_workflow ? 3 : 2);
  size_t after_dates = first;
  for (size_t i = first; i < grade; ++i) {
    const auto is_due_date = [](const std::string& cell) { return cell.empty() || is_date(cell); };
    if (i > 3 && std::all_of(&columns[i - 2], &columns[i + 1],
                             [&](const Column& column) { return all_are(column, is_due_date); })) {
      after_dates = i + 1;
    }
  }
  const size_t status = after_dates > first ? after_dates - 4 : status_among(columns, first, grade);
  for (size_t i = 1; i < status; ++i) {
    const bool has_addresses =
        any_is(columns[i], [](const std::string& cell) { return contains(cell, "@"); });
    headings[i] = i == 1 ? "Full name" : has_addresses ? "Email address" : headings[i];
  }
  if (const size_t group = std::max(status + 1, after_dates); group < grade) {
    headings[group] = "Group";
  }
  if (is_maximum(columns[grade + 1])) {
    headings[grade] = "Grade";
    headings[grade + 1] = "Maximum grade";
  } else {
    headings[grade + 1] = "Scale";
  }
  headings.front() = "Identifier";
  headings[status] = "Status";
  headings[submitted_at - 1] = "Grade can be changed";
  headings[submitted_at] = "Last modified (submission)";
  return headings;
}

std::string participant_number(const std::string& identifier) {
  const std::string number = identifier.substr(identifier.find_last_not_of(digits) + 1);
  return number.size() <= 18 ? number : "";
}

std::string participant_word(const std::string& identifier) {
  return identifier.substr(0, identifier.size() - participant_number(identifier).size());
}

std::vector<SubmissionStatus> read_statuses(const std::vector<StatusCells>& rows) {
  std::vector<std::string> states;
  std::vector<std::string> answers;
  for (const StatusCells& row : rows) {
    states.push_back(row.submitted_at.size() > 1 ? state_in(row.status) : "");
    answers.push_back(row.can_be_changed);
  }
  const std::string usual_state = commonest(states);
  const std::string usual_answer = commonest(answers);
  std::vector<SubmissionStatus> all;
  for (const StatusCells& row : rows) {
    const std::string status =
        row.status.substr(0, row.status.find_last_not_of("- ", longest_cell) + 1);
    const std::string state = state_in(status);
    const std::string rest = status.substr(std::min(state.size() + 3, status.size()));
    SubmissionStatus& one = all.emplace_back();
    // Once the extension has run out, a remark on that stands before it.
    one.is_awaited = row.submitted_at == "-" && is_date(rest) && state_in(rest) == rest;
    if (is_english(state)) {
      one.is_handed_in = starts_with(state, "Submitted");
      one.is_locked = row.can_be_changed == "No";
      one.minutes_late = minutes_late_in(status);
      if (starts_with(state, "Draft")) {
        one.remarks.emplace_back("this is a draft, which was never submitted");
      }
      continue;
    }
    one.is_handed_in = row.submitted_at.size() > 1;
    one.unread = one.is_handed_in && has_digit(status) ? status : "";
    if (one.is_handed_in && state != usual_state) {
      one.remarks.push_back(cat("the status is \"", state, "\", where most have \"", usual_state,
                                "\": is this a draft?"));
    }
    if (row.can_be_changed != usual_answer) {
      one.remarks.push_back(cat("the worksheet says \"", row.can_be_changed,
                                "\" to whether the mark can be changed, and for most \"",
                                usual_answer, "\". Moodle skips one that is locked"));
    }
  }
  return all;
}

}  // namespace tutor
