#include "tutor/instructor/platforms/moodle.hpp"

#include <algorithm>
#include <map>
#include <regex>

#include "tutor/base/ini.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

constexpr const char* digits = "0123456789";

// The cells below the headings.
class Columns {
 public:
  explicit Columns(const std::vector<common::TableRow>& rows) : rows_(rows) {}

  size_t count() const { return rows_.front().cells.size(); }
  std::string top(size_t column) const { return cell(1, column); }

  bool all(size_t column, const std::function<bool(const std::string&)>& holds) const {
    for (size_t row = 1; row < rows_.size(); ++row) {
      if (!holds(cell(row, column))) {
        return false;
      }
    }
    return true;
  }

  bool any(size_t column, const std::string& part) const {
    return !all(column, [&](const std::string& text) { return !contains(text, part); });
  }

  // The first from `begin` on that is wanted, or else `end`.
  static size_t find(size_t begin, size_t end, const std::function<bool(size_t)>& is_wanted) {
    while (begin < end && !is_wanted(begin)) {
      ++begin;
    }
    return begin;
  }

 private:
  std::string cell(size_t row, size_t column) const {
    return column < rows_[row].cells.size() ? rows_[row].cells[column].substr(0, 200) : "";
  }

  const std::vector<common::TableRow>& rows_;
};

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

}  // namespace

std::optional<Owner> moodle_owner(const std::string& entry) {
  // Those who are in no group have a folder without a number.
  static const std::regex form(R"(((.+?)(?:_(\d+))?_assignsubmission_)[^_]*(?:(_)(.*))?)");
  std::smatch part;
  if (!std::regex_match(entry, part, form)) {
    return std::nullopt;
  }
  return Owner{part[2], part[3], part[5], false, cat(part.str(1), "file", part.str(4))};
}

// mod/assign/gradingtable.php has the order: the identifier; unless marking is blind, the name and
// fields such as the address; the status; perhaps dates, the group and the marker; the grade; its
// maximum or a scale; one or two more; and the date of the submission.
std::optional<std::vector<std::string>> worksheet_headings(
    const std::vector<common::TableRow>& rows) {
  if (rows.size() < 2) {
    return std::nullopt;
  }
  const Columns columns(rows);
  const auto stem_of = [](const std::string& id) {
    return id.substr(0, id.size() - participant_number(id).size());
  };
  const std::string stem = stem_of(columns.top(0));
  const auto has_dates = [&](size_t column) { return columns.all(column, is_date); };
  size_t last_date = columns.count();
  while (last_date > 0 && !has_dates(--last_date)) {
  }
  if (last_date < 5 || stem.empty() ||
      !columns.all(0, [&](const std::string& id) { return stem_of(id) == stem && id != stem; })) {
    return std::nullopt;
  }
  std::vector<std::string> headings = rows.front().cells;
  if (headings.front() == "Identifier" && headings[last_date] == "Last modified (grade)") {
    return headings;
  }
  const size_t maximum = Columns::find(3, last_date, [&](size_t column) {
    return parse_amount(columns.top(column)) > 0 &&
           columns.all(column,
                       [&](const std::string& any) { return any == columns.top(column); }) &&
           columns.all(column - 1,
                       [](const std::string& any) { return any.empty() || parse_amount(any); }) &&
           !columns.all(column + 1,
                        [](const std::string& any) { return parse_amount(any).has_value(); });
  });
  const size_t status =
      Columns::find(1, maximum, [&](size_t column) { return columns.any(column, " - "); });
  const auto name = [&](size_t column, size_t end, const char* heading) {
    if (column < end) {
      headings[column] = heading;
    }
  };
  headings.front() = "Identifier";
  name(1, std::min(status, maximum - 2), "Full name");
  name(Columns::find(2, status, [&](size_t column) { return columns.any(column, "@"); }), status,
       "Email address");
  name(status, maximum, "Status");
  if (maximum < last_date) {
    name(Columns::find(status + 1, maximum - 1,
                       [&](size_t column) {
                         return !columns.all(column, [](const std::string& any) {
                           return any.empty() || is_date(any);
                         });
                       }),
         maximum - 1, "Group");
    headings[maximum - 1] = "Grade";
    headings[maximum] = "Maximum grade";
    name(Columns::find(maximum, last_date, has_dates), last_date, "Last modified (submission)");
  }
  return headings;
}

std::string participant_number(const std::string& identifier) {
  const std::string number = identifier.substr(identifier.find_last_not_of(digits) + 1);
  return number.size() <= 18 ? number : "";
}

std::vector<SubmissionStatus> read_statuses(const std::vector<std::string>& statuses,
                                            const std::vector<std::string>& dates) {
  std::map<std::string, size_t> counts;
  std::string usual;
  for (size_t i = 0; i < statuses.size(); ++i) {
    if (const std::string state = state_in(statuses[i]); dates[i].size() > 1) {
      ++counts[state];
      usual = counts[state] > counts[usual] ? state : usual;
    }
  }
  std::vector<SubmissionStatus> all(statuses.size());
  for (size_t i = 0; i < statuses.size(); ++i) {
    const std::string status = statuses[i].substr(0, statuses[i].find_last_not_of("- ", 200) + 1);
    const std::string state = state_in(status);
    SubmissionStatus& one = all[i];
    if (is_english(state)) {
      one.is_handed_in = starts_with(state, "Submitted");
      one.minutes_late = minutes_late_in(status);
      one.remark = starts_with(state, "Draft") ? "this is a draft, which was never submitted" : "";
    } else if (!state.empty()) {
      one.is_handed_in = dates[i].size() > 1;
      one.unread =
          one.is_handed_in && status.find_first_of(digits) != std::string::npos ? status : "";
      one.remark = one.is_handed_in && state != usual
                       ? cat("the status is \"", state, "\", where most have \"", usual,
                             "\": is this a draft?")
                       : "";
    }
  }
  return all;
}

std::string participant_folder(const std::string& number) {
  return cat("Participant_", number, "_assignsubmission_file_");
}

}  // namespace tutor
