#include "tutor/student/progress.hpp"

#include <nlohmann/json.hpp>

#include "tutor/base/text.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Standing, status, fingerprint, stages_passed, stages, hints_seen)

namespace {

constexpr int format = 1;

fs::path progress_file(const Course& course) {
  return notes_dir(course) / "progress.json";
}

}  // namespace

Progress load_progress(const Course& course) {
  const fs::path file = progress_file(course);
  if (!fs::exists(file)) {
    return {};
  }
  try {
    const nlohmann::json json = nlohmann::json::parse(read_bytes(file));
    if (json.at("format").get<int>() > format) {
      throw std::runtime_error(short_path(file) +
                               " was written by a newer cltutor. Update this one.");
    }
    return json.at("exercises").get<Progress>();
  } catch (const nlohmann::json::exception& failure) {
    throw std::runtime_error(cat(short_path(file), " is damaged: ", failure.what(),
                                 "\nIt holds none of your code. Delete it, and ./cltutor check "
                                 "works out your progress again."));
  }
}

void update_progress(const Course& course, const Exercise& exercise,
                     const std::function<void(Standing&)>& change) {
  Progress progress = load_progress(course);
  change(progress[exercise.name]);
  write_bytes(progress_file(course),
              nlohmann::json({{"format", format}, {"exercises", progress}}).dump(2) + "\n");
}

bool is_done(const Course& course, const Exercise& exercise, const Progress& progress) {
  const auto standing = progress.find(exercise.name);
  return standing != progress.end() &&
         (standing->second.status == "passed" || standing->second.status == "skipped") &&
         standing->second.fingerprint == own_sources(course, exercise).fingerprint();
}

const Exercise* next_exercise(const Course& course, size_t position) {
  const Progress progress = load_progress(course);
  for (size_t step = 0; step < course.exercises.size(); ++step) {
    const Exercise& exercise = course.exercises[(position + step) % course.exercises.size()];
    if (!is_done(course, exercise, progress)) {
      return &exercise;
    }
  }
  return nullptr;
}

}  // namespace tutor
