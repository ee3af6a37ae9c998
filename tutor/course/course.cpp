#include "tutor/course/course.hpp"

#include <algorithm>

#include "common/check.hpp"
#include "common/io/file.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

Exercise parse_line(const std::string& line, const std::string& where) {
  const std::vector<std::string> columns = split(line, '|');
  if (columns.size() != 4 || !contains(columns[0], "_")) {
    throw std::runtime_error(where + ": expected NN_NAME | spec | traits | what it teaches");
  }
  const std::string folder = trim(columns[0]);
  Exercise exercise = {
      folder, folder.substr(folder.find('_') + 1), trim(columns[1]), {}, trim(columns[3])};
  for (const std::string& trait : split(trim(columns[2]), ' ')) {
    if (trait != "images" && trait != "local_memory" && trait != "fast" && trait != "opencv") {
      throw std::runtime_error(cat(where, ": there is no trait \"", trait, "\""));
    }
    exercise.traits.push_back(trait);
  }
  return exercise;
}

// An exercise about images shares its twin's cases, but OpenCL promises only 8192 pixels a side.
bool exceeds_promised_images(const Case& test) {
  return std::max(test.input().width, test.input().height) > 8192;
}

}  // namespace

bool Exercise::has(const std::string& trait) const {
  return std::count(traits.begin(), traits.end(), trait) > 0;
}

const Exercise& Course::find(const std::string& wanted) const {
  const fs::path path(wanted);
  const std::string word = (path.has_filename() ? path : path.parent_path()).stem();
  std::vector<std::string> names;
  for (const Exercise& exercise : exercises) {
    if (word == exercise.name || word == exercise.folder || word == exercise.number() ||
        "0" + word == exercise.number()) {
      return exercise;
    }
    names.push_back(exercise.name);
  }
  throw common::UsageError(
      cat("There is no exercise \"", wanted, "\". The course has: ", join(names, ", "), "."));
}

std::vector<Exercise> Course::select(const std::vector<std::string>& names) const {
  std::vector<Exercise> chosen;
  for (const std::string& name : names) {
    const Exercise& exercise = find(name);
    if (std::none_of(chosen.begin(), chosen.end(),
                     [&](const Exercise& earlier) { return earlier.name == exercise.name; })) {
      chosen.push_back(exercise);
    }
  }
  return names.empty() ? exercises : chosen;
}

Spec Course::spec(const Exercise& exercise, std::uint64_t seed) const {
  Spec spec = make_spec(exercise.spec, Inputs(seed, sample_dir(), exercise.has("fast")));
  if (exercise.has("images")) {
    for (Stage& stage : spec.stages) {
      stage.cases.erase(
          std::remove_if(stage.cases.begin(), stage.cases.end(), exceeds_promised_images),
          stage.cases.end());
    }
  }
  return spec;
}

Course load_course(const fs::path& root) {
  const fs::path list = root / "exercises" / "course.txt";
  Course course = {root};
  int number = 0;
  for (const std::string& line : split(common::read_text(list), '\n')) {
    ++number;
    if (!trim(line).empty() && line[0] != '#') {
      course.exercises.push_back(parse_line(line, cat(list.string(), ":", number)));
    }
  }
  return course;
}

}  // namespace tutor
