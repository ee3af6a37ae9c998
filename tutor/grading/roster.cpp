#include "tutor/grading/roster.hpp"

#include <algorithm>
#include <set>

#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"
#include "tutor/submissions/names.hpp"

namespace tutor {
namespace {

using Headings = std::vector<std::string>;  // As name_key gives them, the preferred one first.

const Headings whole_names = {"name", "fullname", "studentname", "student"};
const Headings first_names = {"firstname", "givenname", "forename", "first"};
const Headings last_names = {"lastname", "surname", "familyname", "last"};
const Headings ids = {"studentid", "studentnumber",       "idnumber", "sisuserid",
                      "sid",       "matriculationnumber", "id",       "identifier"};
const Headings logins = {"username", "login", "sisloginid", "email", "emailaddress"};

// Rows that Canvas and spreadsheets add, and those that only rule off a table.
const std::set<std::string> not_people = {"pointspossible", "total",   "totals",
                                          "grandtotal",     "average", ""};

Headings as_headings(const common::TableRow& row) {
  Headings keys(row.cells.size());
  std::transform(row.cells.begin(), row.cells.end(), keys.begin(), name_key);
  return keys;
}

// Such as "Name:, OpenCL" in a title.
bool is_label_and_value(const common::TableRow& row) {
  return row.cells.size() == 2 && ends_with(row.cells[0], ":") && !ends_with(row.cells[1], ":");
}

// With one plain space wherever a cell has tabs, line breaks or no-break spaces.
std::string on_one_line(std::string cell) {
  for (const char* space : {"\t", "\n", "\u00a0"}) {
    cell = replace_all(cell, space, " ");
  }
  while (contains(cell, "  ")) {
    cell = replace_all(cell, "  ", " ");
  }
  return printable(trim(cell));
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
      const std::string cell =
          column < std::min(headings.size(), cells.size()) ? on_one_line(cells[column]) : "";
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
  if (person.name.empty() || !row.first(first_names).empty()) {
    const std::string last = row.first(last_names);
    person.name = trim(row.first(first_names) + " " + (last.empty() ? person.name : last));
  }
  if (person.name.empty()) {
    person.name = person.id.empty() ? row.first(logins) : person.id;
  }
  for (const std::string& id : row.all(ids)) {
    // Moodle's are "Participant 123".
    person.numbers.push_back(without_zero_fraction(id.substr(id.rfind(' ') + 1)));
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

}  // namespace

Roster::Roster(const fs::path& file) {
  Headings headings;
  std::set<std::pair<std::string, std::string>> seen;
  for (const common::TableRow& line : common::read_table(file)) {
    // A title may stand above the headings, and each section of a class may repeat them.
    const Headings keys = as_headings(line);
    const bool is_headings =
        headings.empty()
            ? !person_in({keys, line.cells}).name.empty() && !is_label_and_value(line)
            : std::is_permutation(keys.begin(), keys.end(), headings.begin(), headings.end());
    if (is_headings) {
      headings = keys;
      continue;
    }
    const Row row = {headings, line.cells};
    Person person = person_in(row);
    const bool is_repeated = !person.id.empty() && !seen.emplace(person.name, person.id).second;
    if (not_people.count(name_key(person.name)) > 0 || is_repeated) {
      continue;
    }
    if (const std::string flaw = flaw_in(row, person); !flaw.empty()) {
      person.doubt = cat("line ", line.line, " of the roster ", flaw);
    }
    for (const std::string& key : keys_of(person, row)) {
      by_key_.emplace(key, people_.size());
    }
    people_.push_back(person);
  }
  if (people_.empty()) {
    common::refuse(file,
                   "no students were found. A roster needs a row of headings, with Name (or First "
                   "name and Last name) and perhaps ID, and then a row for each student");
  }
}

std::optional<size_t> Roster::find(const Submission& submission) const {
  const std::string name =
      replace_all(submission.student, cat(" (", submission.platform_id, ")"), "");
  std::vector<size_t> named;
  std::vector<size_t> numbered;
  for (auto [at, end] = by_key_.equal_range(name_key(name)); at != end; ++at) {
    const std::vector<std::string>& numbers = people_[at->second].numbers;
    named.push_back(at->second);
    if (std::count(numbers.begin(), numbers.end(), submission.platform_id) > 0) {
      numbered.push_back(at->second);
    }
  }
  const std::vector<size_t>& found = named.size() == 1 ? named : numbered;
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

}  // namespace tutor
