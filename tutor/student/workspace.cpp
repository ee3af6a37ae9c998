#include "tutor/student/workspace.hpp"

#include <ctime>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

fs::path new_backup_folder(const Course& course, const Exercise& exercise) {
  const std::time_t now = std::time(nullptr);
  char time[32] = "";
  std::strftime(time, sizeof(time), "%Y%m%d-%H%M%S", std::localtime(&now));
  const fs::path backups = notes_dir(course) / "backups";
  fs::create_directories(backups);
  fs::path folder = backups / cat(exercise.name, "-", time);
  for (int copy = 2; !fs::create_directory(folder); ++copy) {
    folder = backups / cat(exercise.name, "-", time, "-", copy);
  }
  return folder;
}

// Empty if there is none.
fs::path latest_backup(const Course& course, const Exercise& exercise) {
  std::pair<std::pair<std::string, size_t>, fs::path> latest;
  std::error_code none;
  for (const fs::path& folder : fs::directory_iterator(notes_dir(course) / "backups", none)) {
    const std::vector<std::string> parts = split(folder.filename().string(), '-');
    if (parts.size() >= 3 && parts[0] == exercise.name) {
      latest = std::max(latest, {{parts[1] + parts[2], folder.filename().string().size()}, folder});
    }
  }
  return latest.second;
}

std::vector<fs::path> files_of(const Course& course, const Exercise& exercise) {
  return {course.root / exercise.host_file(), course.root / exercise.kernel_file(),
          course.root / exercise.host_file().replace_extension(".c")};
}

}  // namespace

Course own_course() {
  return with_own_exercises(load_course(installation().course_root));
}

std::optional<fs::path> student_folder() {
  if (!installation().is_installed) {
    return installation().course_root;
  }
  for (fs::path folder = fs::current_path(); folder != folder.parent_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / course_list)) {
      return folder;
    }
  }
  return std::nullopt;
}

Course student_course() {
  const std::optional<fs::path> folder = student_folder();
  if (!folder) {
    throw std::runtime_error(
        "This is not a course folder. Change into yours, or make one with: cltutor handout DIR");
  }
  Course course = with_own_exercises(load_course(*folder));
  // No one has handed out the skeleton of an exercise that comes with --course.
  for (const std::string& name : course.usual) {
    const std::vector<fs::path> files = files_of(course, course.find(name));
    if (std::none_of(files.begin(), files.end(),
                     [](const fs::path& file) { return fs::exists(file); })) {
      reset_exercise(course, course.find(name));
    }
  }
  return course;
}

Course course_of_solutions() {
  if (const std::optional<fs::path> folder = student_folder()) {
    if (Course course = load_course(*folder); !course.has_solutions()) {
      return with_own_exercises(std::move(course));
    }
  }
  return own_course();
}

std::optional<fs::path> reset_exercise(const Course& course, const Exercise& exercise) {
  const Sources skeleton = skeleton_sources(course, exercise);
  const std::vector<fs::path> files = files_of(course, exercise);
  const auto holds_work = [&](const fs::path& path) {
    const SourceFile* fresh = skeleton.find(path);
    return fs::exists(path) && (fresh == nullptr || read_bytes(path) != fresh->text);
  };
  // All are kept before any is replaced, so that the backup can be checked with --from.
  std::optional<fs::path> backup;
  if (std::any_of(files.begin(), files.end(), holds_work)) {
    backup = new_backup_folder(course, exercise);
  }
  for (const fs::path& path : files) {
    if (backup && fs::exists(path)) {
      write_bytes(*backup / path.filename(), read_bytes(path));
    }
  }
  for (const fs::path& path : files) {
    if (const SourceFile* fresh = skeleton.find(path)) {
      write_bytes(path, fresh->text);
    } else {
      fs::remove(path);
    }
  }
  return backup;
}

Restored restore_exercise(const Course& course, const Exercise& exercise) {
  const fs::path from = latest_backup(course, exercise);
  if (from.empty()) {
    throw std::runtime_error(cat("No work on ", exercise.name, " has been kept aside by a reset."));
  }
  const Restored restored = {from, reset_exercise(course, exercise)};
  for (const fs::path& path : files_of(course, exercise)) {
    if (fs::exists(from / path.filename())) {
      write_bytes(path, read_bytes(from / path.filename()));
    }
  }
  return restored;
}

std::vector<std::string> read_hints(const Course& course, const Exercise& exercise) {
  const fs::path file = course.lesson(exercise).replace_filename("hints.md");
  std::vector<std::string> hints;
  bool is_code = false;
  for (const std::string& line : split(fs::exists(file) ? common::read_text(file) : "", '\n')) {
    if (starts_with(line, "## Hint")) {
      hints.emplace_back();
    } else if (starts_with(line, "```")) {
      is_code = !is_code;
    } else if (!hints.empty() && !starts_with(line, "<!--")) {
      hints.back() += cat(is_code && !line.empty() ? "    " : "", line, "\n");
    }
  }
  return hints;
}

}  // namespace tutor
