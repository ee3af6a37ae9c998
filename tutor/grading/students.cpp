#include "tutor/grading/students.hpp"

#include <algorithm>
#include <set>

#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/submissions/names.hpp"

namespace tutor {

std::vector<Student> list_students(const std::vector<Submission>& submissions,
                                   const Roster& roster) {
  std::vector<Student> students;
  std::set<std::string> names;
  std::map<size_t, size_t> claimed;  // From a position on the roster to one in `students`.
  for (const Submission& submission : submissions) {
    Student student = {submission.student, &submission};
    if (const std::optional<size_t> position = roster.find(submission)) {
      student.id = roster.people()[*position].id;
      student.roster_name = roster.people()[*position].name;
      student.doubt = roster.people()[*position].doubt;
      if (const auto [first, is_new] = claimed.emplace(*position, students.size()); !is_new) {
        student.doubt = students[first->second].doubt =
            cat("more than one submission matches ", student.roster_name, " on the roster");
      }
    } else if (!roster.people().empty()) {
      student.doubt = "matches nobody on the roster, or more than one person";
    }
    names.insert(student.name);
    students.push_back(student);
  }
  for (size_t i = 0; i < roster.people().size(); ++i) {
    const Person& person = roster.people()[i];
    if (claimed.count(i) == 0) {
      std::string name = person.name;
      while (!names.insert(name).second) {
        name += cat(" (", person.id.empty() ? "roster" : person.id, ")");
      }
      students.push_back({name, nullptr, person.id, person.name, person.doubt});
    }
  }
  std::sort(students.begin(), students.end(), [](const Student& a, const Student& b) {
    return std::pair(name_key(a.name), a.name) < std::pair(name_key(b.name), b.name);
  });
  return students;
}

const Student& find_student(const std::vector<Student>& students, const std::string& wanted) {
  const std::string key = name_key(wanted);
  std::vector<std::string> similar;
  const Student* found = nullptr;
  for (const Student& student : students) {
    if (student.name == wanted) {
      return student;
    }
    if (!key.empty() && (name_key(student.name) == key || name_key(student.id) == key ||
                         name_key(student.roster_name) == key)) {
      similar.push_back(student.name);
      found = &student;
    }
  }
  if (similar.size() != 1) {
    throw common::UsageError(
        similar.empty()
            ? cat("There is no student \"", wanted, "\". Use a name or an ID from grades.csv.")
            : cat("\"", wanted, "\" could be any of: ", join(similar, ", "), "."));
  }
  return *found;
}

}  // namespace tutor
