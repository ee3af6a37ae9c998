#include "tutor/instructor/grading/roster.hpp"

#include <algorithm>
#include <set>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/platforms/canvas.hpp"
#include "tutor/instructor/submissions/names.hpp"

namespace tutor {
namespace {

using Headings = std::vector<std::string>;  // As name_key gives them, the preferred one first.

const Headings whole_names = {"name", "fullname", "studentname", "student"};
const Headings first_names = {"firstname", "givenname", "forename", "first"};
const Headings last_names = {"lastname", "surname", "familyname", "last"};
const Headings ids = {"studentid", "studentnumber", "studentno", "orgdefinedid",
                      "idnumber",  "sisuserid",     "sid",       "matriculationnumber",
                      "id",        "identifier"};
const Headings groups = {"group", "groupname", "team"};
const Headings logins = {"username", "login", "sisloginid", "email", "emailaddress"};

// Rows that Canvas and spreadsheets add, and those that only rule off a table.
const std::set<std::string> not_people = {"pointspossible", "total",   "totals",
                                          "grandtotal",     "average", ""};

Headings as_headings(const std::vector<std::string>& cells) {
  Headings keys(cells.size());
  std::transform(cells.begin(), cells.end(), keys.begin(), name_key);
  return keys;
}

// Such as "Name:, OpenCL" in a title.
bool is_label_and_value(const common::TableRow& row) {
  return row.cells.size() == 2 && ends_with(row.cells[0], ":") && !ends_with(row.cells[1], ":");
}

// pandas writes 1234.0 in a column that has an empty cell.
std::string without_zero_fraction(const std::string& id) {
  const size_t point = id.find_first_not_of("0123456789");
  return point != 0 && point != std::string::npos && id.substr(point) == ".0" ? id.substr(0, point)
                                                                              : id;
}

bool is_rounded(const std::string& id) {
  return contains(id, "E+") && id.find_first_not_of("0123456789.,E+") == std::string::npos;
}

struct Row {
  const std::vector<std::string>& headings;
  const std::vector<std::string>& cells;

  std::vector<std::string> all(const Headings& wanted) const {
    std::vector<std::string> found;
    for (const std::string& heading : wanted) {
      const size_t column = std::find(headings.begin(), headings.end(), heading) - headings.begin();
      const std::string cell = column < std::min(headings.size(), cells.size())
                                   ? printable(on_one_line(cells[column]))
                                   : "";
      if (!cell.empty()) {
        found.push_back(cell);
      }
    }
    return found;
  }

  std::string first(const Headings& wanted) const {
    const std::vector<std::string> found = all(wanted);
    return found.empty() ? "" : found.front();
  }
};

Person person_in(const Row& row) {
  Person person = {row.first(whole_names), without_zero_fraction(row.first(ids))};
  person.id.erase(0, starts_with(person.id, "#") ? 1 : 0);  // Brightspace's.
  person.group = row.first(groups);
  if (person.name.empty() || !row.first(first_names).empty()) {
    const std::string last = row.first(last_names);
    person.name = trim(row.first(first_names) + " " + (last.empty() ? person.name : last));
  }
  if (person.name.empty()) {
    person.name = person.id.empty() ? row.first(logins) : person.id;
  }
  for (const std::string& id : row.all(ids)) {
    person.numbers.push_back(without_zero_fraction(id));
  }
  return person;
}

// What would make the name or the ID wrong without anyone noticing. Empty if nothing.
std::string flaw_in(const Row& row, const Person& person) {
  if (row.cells.size() > row.headings.size()) {
    return "has more cells than there are headings: put a name with a comma in quotes";
  }
  if (is_rounded(person.id)) {
    return cat("has the ID ", person.id,
               ", which a spreadsheet has rounded: save that column as text");
  }
  return "";
}

// Platforms put the family name first or last, and nothing says where it ends.
std::set<std::string> keys_of(const Person& person, const Row& row) {
  std::set<std::string> keys;
  std::vector<std::string> words = split(replace_all(person.name, ",", " "), ' ');
  for (size_t i = 0; i < words.size(); ++i) {
    keys.insert(name_key(join(words, "")));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  keys.insert(name_key(person.id));
  for (const std::string& login : row.all(logins)) {
    keys.insert({name_key(login), name_key(login.substr(0, login.find('@')))});
  }
  keys.erase("");
  return keys;
}

std::vector<size_t> listed(const std::map<std::string, std::vector<size_t>>& index,
                           const std::string& key) {
  const auto found = index.find(key);
  return found != index.end() ? found->second : std::vector<size_t>();
}

}  // namespace

Roster::Roster(const fs::path& file)
    : text_(common::read_text(file)), delimiter_(common::delimiter_of(text_)) {
  bytes_ = read_bytes(file);
  text_.erase(0, starts_with(text_, "sep=") ? text_.find('\n') + 1 : 0);
  read_people(file, common::RowSplitter::Comments::whole_lines);
  if (people_.empty()) {  // Every ID may start with #.
    read_people(file, common::RowSplitter::Comments::none);
  }
  if (people_.empty()) {
    common::refuse(file,
                   "no students were found. A roster needs a row of headings, with Name (or First "
                   "name and Last name) and perhaps ID, and then a row for each student");
  }
}

void Roster::read_people(const fs::path& file, common::RowSplitter::Comments comments) {
  rows_.clear();
  Headings headings;
  size_t heading_row = 0;
  std::set<std::pair<std::string, std::string>> seen;
  common::RowSplitter splitter(text_, delimiter_, file, comments);
  for (common::TableRow line; splitter.next(line);) {
    rows_.push_back(line);
  }
  worksheet_headings_ = worksheet_headings(rows_);
  std::vector<StatusCells> statuses;
  for (size_t position = 0; position < rows_.size(); ++position) {
    const common::TableRow& line = rows_[position];
    // A title may stand above the headings, and each section of a class may repeat them.
    const Headings keys =
        as_headings(position == 0 ? worksheet_headings_.value_or(line.cells) : line.cells);
    const bool is_headings =
        headings.empty()
            ? !person_in({keys, line.cells}).name.empty() && !is_label_and_value(line)
            : std::is_permutation(keys.begin(), keys.end(), headings.begin(), headings.end());
    if (is_headings) {
      headings = keys;
      heading_row = position;
      continue;
    }
    const Row row = {headings, line.cells};
    Person person = person_in(row);
    const bool is_repeated = !person.id.empty() && !seen.emplace(person.name, person.id).second;
    if (not_people.count(name_key(person.name)) > 0 || is_repeated ||
        is_test_student(person.name)) {
      continue;
    }
    if (const std::string flaw = flaw_in(row, person); !flaw.empty()) {
      person.flag = cat("line ", line.line, " of the roster ", flaw);
    }
    person.row = position;
    person.heading = heading_row;
    if (is_canvas_heading(rows_[heading_row].cells)) {
      person.platform_id = without_zero_fraction(row.first({"id"}));
    } else if (const std::string identifier = row.first({"identifier"});
               worksheet_headings_ || starts_with(identifier, "Participant")) {
      person.platform_id = participant_number(identifier);
      person.numbers.push_back(person.platform_id);
      is_moodles_ = true;
    }
    statuses.push_back(is_moodles_ ? StatusCells{row.first({"status"}),
                                                 row.first({"lastmodifiedsubmission"}),
                                                 row.first({"gradecanbechanged"})}
                                   : StatusCells());
    for (const std::string& key : keys_of(person, row)) {
      by_key_[key].push_back(people_.size());
    }
    by_group_[name_key(person.group)].push_back(people_.size());
    by_platform_id_[person.platform_id].push_back(people_.size());
    people_.push_back(person);
  }
  by_group_.erase("");
  by_platform_id_.erase("");
  const std::vector<SubmissionStatus> read = read_statuses(statuses);
  for (size_t i = 0; i < people_.size(); ++i) {
    people_[i].status = read[i];
  }
}

// "Team 1" and "Team-1" have one key. Then only the very name will do, as Moodle spells it.
std::vector<size_t> Roster::members_of(const std::string& group) const {
  std::vector<size_t> members = listed(by_group_, name_key(group));
  const auto is_in_other = [&](const std::string& name) {
    return [=](size_t i) {
      return replace_all(people_[i].group, "_", " ") != replace_all(name, "_", " ");
    };
  };
  if (!members.empty() &&
      std::any_of(members.begin(), members.end(), is_in_other(people_[members.front()].group))) {
    members.erase(std::remove_if(members.begin(), members.end(), is_in_other(group)),
                  members.end());
  }
  return members;
}

// Any number in their row tells namesakes apart.
std::optional<size_t> Roster::named(const std::string& key, const std::string& number) const {
  std::vector<size_t> found = listed(by_key_, key);
  if (found.size() > 1) {
    found.erase(std::remove_if(found.begin(), found.end(),
                               [&](size_t i) {
                                 return std::count(people_[i].numbers.begin(),
                                                   people_[i].numbers.end(), number) == 0;
                               }),
                found.end());
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

Known Roster::knows(const Owner& owner) const {
  const Match match = find({owner.student, owner.platform_id});
  if (!match.person && match.group.empty()) {
    return Known::not_at_all;
  }
  return match.names_differ ? Known::by_number : Known::by_name;
}

Match Roster::find(const Submission& submission) const {
  const std::string key = name_key(submission.plain_name());
  const std::optional<size_t> by_name = named(key, submission.platform_id);
  // There the number in a folder's name is a group's, which may also be some participant's.
  const bool numbers_groups = is_moodles_for_groups() && !submission.moodle_folder.empty();
  if ((!by_name || numbers_groups) && by_group_.count(key) > 0) {
    return {std::nullopt, members_of(submission.plain_name())};
  }
  const std::vector<size_t> numbered = listed(by_platform_id_, submission.platform_id);
  if (numbered.size() != 1) {
    const bool numbers_differ =
        by_name && !submission.platform_id.empty() && !people_[*by_name].platform_id.empty();
    return {by_name, {}, false, numbers_differ};
  }
  if (by_name && *by_name != numbered[0]) {
    return {};  // The name says one person, and the number another.
  }
  // Moodle may put the group's name before that of the member who handed it in.
  const Person& person = people_[numbered[0]];
  const bool is_groups =
      !person.group.empty() && starts_with(submission.student, person.group + "-");
  const bool is_blind =
      key == "participant" ||
      (is_moodles_ && key == name_key(participant_word(rows_[person.row].cells.front())));
  // In another language, we cannot be sure that the worksheet has no groups.
  const bool is_translated = worksheet_headings_ && *worksheet_headings_ != rows_.front().cells;
  if ((numbers_groups || is_translated) && !is_groups && !by_name && !is_blind) {
    return {};
  }
  return {numbered[0], is_groups ? members_of(person.group) : std::vector<size_t>(),
          !by_name && !is_groups && !is_blind && person.name != person.id};
}

}  // namespace tutor
