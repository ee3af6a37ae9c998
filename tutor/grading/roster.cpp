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

struct Row {
  const std::vector<std::string>& headings;
  const std::vector<std::string>& cells;

  std::vector<std::string> all(const Headings& wanted) const {
    std::vector<std::string> found;
    for (const std::string& heading : wanted) {
      const size_t column = std::find(headings.begin(), headings.end(), heading) - headings.begin();
      if (column < std::min(headings.size(), cells.size()) && !cells[column].empty()) {
        found.push_back(printable(cells[column]));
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
  Person person = {row.first(whole_names), row.first(ids)};
  if (person.name.empty() || !row.first(first_names).empty()) {
    const std::string last = row.first(last_names);
    person.name = trim(row.first(first_names) + " " + (last.empty() ? person.name : last));
  }
  if (person.name.empty()) {
    person.name = person.id.empty() ? row.first(logins) : person.id;
  }
  for (const std::string& id : row.all(ids)) {
    person.numbers.push_back(id.substr(id.rfind(' ') + 1));  // Moodle's are "Participant 123".
  }
  return person;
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
  const std::vector<common::TableRow> rows = common::read_table(file);
  std::vector<std::string> headings;
  for (const common::TableRow& line : rows) {
    if (headings.empty()) {  // A title may stand above them.
      std::transform(line.cells.begin(), line.cells.end(), std::back_inserter(headings), name_key);
      if (person_in({headings, line.cells}).name.empty()) {
        headings.clear();
      }
      continue;
    }
    const Row row = {headings, line.cells};
    const Person person = person_in(row);
    if (!person.name.empty() && person.name != "Points Possible") {  // Canvas adds that row.
      for (const std::string& key : keys_of(person, row)) {
        by_key_.emplace(key, people_.size());
      }
      people_.push_back(person);
    }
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
