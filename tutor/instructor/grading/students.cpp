#include "tutor/instructor/grading/students.hpp"

#include <algorithm>
#include <set>

#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/submissions/names.hpp"

namespace tutor {
namespace {

// Not a group's, whose folder may come in one download and a member's own in the next.
std::optional<size_t> sole_owner(const Roster& roster, const Submission& submission) {
  const Match match = roster.find(submission);
  return match.names_differ ? std::nullopt : match.person;
}

std::string unique_name(std::string name, const std::string& id, std::set<std::string>& taken) {
  while (!taken.insert(name).second) {
    name += cat(" (", id, ")");
  }
  return name;
}

Match match_for(const Submission& submission, const Roster& roster, const Owners& owners) {
  Match match;
  for (auto [at, end] = owners.equal_range(submission.student); at != end; ++at) {
    if (const std::optional<size_t> person = roster.find({at->second}).person) {
      match.group.push_back(*person);
    }
  }
  if (match.group.size() == 1) {
    return {match.group[0]};
  }
  return match.group.empty() ? roster.find(submission) : match;
}

std::string notice_on(const Submission& submission, const Person& person, const Match& match) {
  if (match.names_differ) {
    return cat("only the number ", submission.platform_id, " says that this is ", person.name);
  }
  return match.numbers_differ
             ? cat("has the number ", submission.platform_id, " in the download and ",
                   person.platform_id, " on the roster: is the roster this assignment's?")
             : "";
}

}  // namespace

void add_submissions(std::vector<Submission>& known, const std::vector<Submission>& later,
                     const Roster& roster) {
  const size_t earlier = known.size();
  std::set<std::string> names;
  std::vector<std::optional<size_t>> people;
  for (const Submission& old : known) {
    names.insert(old.student);
    people.push_back(sole_owner(roster, old));
  }
  std::vector<std::optional<size_t>> places(later.size());
  std::set<size_t> joined;
  // The surest sign goes first, so that a namesake cannot take another's place.
  for (const int sign : {0, 1, 2}) {
    for (size_t i = 0; i < later.size(); ++i) {
      const Submission& one = later[i];
      const std::optional<size_t> person =
          sign == 2 && !places[i] ? sole_owner(roster, one) : std::nullopt;
      for (size_t k = 0; k < earlier && !places[i]; ++k) {
        const bool has_numbers = !one.platform_id.empty() && !known[k].platform_id.empty();
        const bool is_same = has_numbers ? one.platform_id == known[k].platform_id
                             : sign == 1 ? one.student == known[k].student
                                         : person && person == people[k];
        if (is_same && joined.insert(k).second) {
          places[i] = k;
        }
      }
    }
  }
  for (size_t i = 0; i < later.size(); ++i) {
    const Submission& one = later[i];
    Submission& whole = places[i] ? known[*places[i]] : known.emplace_back();
    if (!places[i]) {
      whole.student =
          unique_name(one.student, one.platform_id.empty() ? "2" : one.platform_id, names);
    }
    if (!one.platform_id.empty() || !one.moodle_folder.empty()) {
      whole.platform_id = one.platform_id;
      whole.moodle_folder = one.moodle_folder;
    }
    whole.uploads.insert(whole.uploads.end(), one.uploads.begin(), one.uploads.end());
  }
}

std::vector<Student> list_students(const std::vector<Submission>& submissions, const Roster& roster,
                                   const std::vector<std::string>& strays, const Owners& owners) {
  const std::vector<Person>& people = roster.people();
  std::vector<Student> students;
  std::set<std::string> names;
  std::vector<std::string> unclaimed = strays;
  std::map<size_t, size_t> claimed;  // From a position on the roster to one in `students`.
  std::map<size_t, const Submission*> shared;  // From a position on the roster.
  std::set<size_t> contested;                  // Those whose group has two submissions.
  for (const Submission& submission : submissions) {
    const Match match = match_for(submission, roster, owners);
    for (const size_t member : match.group) {
      if (!shared.emplace(member, &submission).second && !match.person) {
        contested.insert(member);
      }
    }
    Student student = {submission.student, submission};
    if (match.person) {
      const Person& person = student.person.emplace(people[*match.person]);
      student.flag = person.flag;
      student.notice = notice_on(submission, person, match);
      if (const auto [first, is_new] = claimed.emplace(*match.person, students.size()); !is_new) {
        student.flag = students[first->second].flag =
            cat("more than one submission matches ", person.name, " on the roster");
      }
      // Canvas gives a group's name with one member's number.
      if (match.names_differ && submission.moodle_folder.empty()) {
        unclaimed.push_back(submission.student);
      }
    } else if (!match.group.empty()) {
      continue;
    } else if (!people.empty()) {
      student.flag = "matches nobody on the roster, or more than one person";
      unclaimed.push_back(submission.student);
    }
    names.insert(student.name);
    students.push_back(student);
  }
  for (size_t i = 0; i < people.size(); ++i) {
    if (claimed.count(i) > 0) {
      continue;
    }
    const Person& person = people[i];
    Student& student = students.emplace_back(
        Student{unique_name(person.name, person.id.empty() ? "roster" : person.id, names),
                std::nullopt, person, person.flag});
    if (contested.count(i) > 0) {
      student.flag = student.missing = "more than one submission matches their group";
    } else if (shared.count(i) > 0) {
      student.submission = *shared[i];
    } else if (!unclaimed.empty()) {
      student.missing = cat("no submission was matched, but ", unclaimed[0],
                            unclaimed.size() > 1 ? cat(" or ", unclaimed.size() - 1, " more") : "",
                            " may be theirs");
    } else if (person.status.is_awaited) {
      student.missing = "they have an extension, and have handed in nothing yet";
    } else if (person.status.is_handed_in) {
      student.missing = "the roster says that they handed something in, but no download has it";
    }
  }
  std::multimap<std::pair<std::string, std::string>, Student*> order;
  for (Student& student : students) {
    order.emplace(std::pair(name_key(student.name), student.name), &student);
  }
  std::vector<Student> sorted;
  sorted.reserve(order.size());
  for (const auto& [key, student] : order) {
    sorted.push_back(std::move(*student));
  }
  return sorted;
}

std::vector<const Student*> find_students(const std::vector<Student>& students,
                                          const std::string& wanted) {
  for (const Student& student : students) {
    if (student.name == wanted) {
      return {&student};
    }
  }
  const std::string key = name_key(wanted);
  const auto is_wanted = [&](const std::string& name) {
    return !key.empty() && !name.empty() && name_key(name) == key;
  };
  std::vector<const Student*> found;
  std::vector<const Student*> group;
  std::vector<std::string> names;
  for (const Student& student : students) {
    if (is_wanted(student.name) || is_wanted(student.id()) || is_wanted(student.roster_name())) {
      found.push_back(&student);
      names.push_back(student.name);
    } else if ((student.person && is_wanted(student.person->group)) ||
               (student.submission && is_wanted(student.submission->student))) {
      group.push_back(&student);
    }
  }
  if (found.size() > 1) {
    throw common::UsageError(cat("\"", wanted, "\" could be any of: ", join(names, ", "), "."));
  }
  if (found.empty() && group.empty()) {
    throw common::UsageError(
        cat("There is no student \"", wanted, "\". Use a name or an ID from grades.csv."));
  }
  return found.empty() ? group : found;
}

}  // namespace tutor
