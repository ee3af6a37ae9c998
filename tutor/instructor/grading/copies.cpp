#include "tutor/instructor/grading/copies.hpp"

#include "tutor/base/interrupts.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/sources.hpp"

namespace tutor {
namespace {

std::string essence_of(const std::string& text) {
  std::string kept;
  for (const std::string& line : split(text, '\n')) {
    const std::string code = without_spaces(line);
    const bool is_marker =
        starts_with(code, "//TASK") || starts_with(code, "//GIVEN:") || code == "//END";
    kept += is_marker ? "" : code;
  }
  return fingerprint(kept);
}

bool work_together(const Student& a, const Student& b) {
  const auto group_of = [](const Student& student) {
    return student.person && !student.person->group.empty() && student.submission &&
                   starts_with(student.submission->student, student.person->group)
               ? student.person->group
           : student.submission ? student.submission->student
                                : "";
  };
  return group_of(a) == group_of(b);
}

std::string others_among(const std::vector<const Student*>& sharing, const Student& student) {
  constexpr size_t most = 3;
  std::vector<std::string> names;
  size_t count = 0;
  for (const Student* other : sharing) {
    if (!work_together(student, *other) && ++count <= most) {
      names.push_back(other->name);
    }
  }
  return join(names, ", ") + (count > most ? cat(" and ", count - most, " more") : "");
}

}  // namespace

std::map<std::string, std::vector<std::string>> find_copies(const Course& course,
                                                            const Gradebook& book) {
  std::map<std::string, std::vector<std::string>> copies;
  for (const Exercise& exercise : course.select(book.terms.exercises)) {
    const Sources solution = solution_sources(course, exercise);
    const Sources skeleton = skeleton_sources(course, exercise);
    for (const auto half : {&Sources::host, &Sources::kernel}) {
      const std::string& name = (solution.*half).name;
      std::map<std::string, std::vector<const Student*>> by_essence;
      for (const Student& student : book.students) {
        throw_if_interrupted();
        if (const std::optional<std::string> text =
                student.submission
                    ? read_untrusted(
                          book.out.sources(exercise.name, student.submission->student) / name,
                          largest_source)
                    : std::nullopt) {
          by_essence[essence_of(*text)].push_back(&student);
        }
      }
      by_essence.erase(essence_of((skeleton.*half).text));
      const std::string solutions = essence_of((solution.*half).text);
      for (const auto& [essence, sharing] : by_essence) {
        for (const Student* student : sharing) {
          const std::string whose =
              essence == solutions ? "the solution" : others_among(sharing, *student);
          if (!whose.empty()) {
            copies[student->name].push_back(cat(name, " is a copy: the same as that of ", whose));
          }
        }
      }
    }
  }
  return copies;
}

}  // namespace tutor
