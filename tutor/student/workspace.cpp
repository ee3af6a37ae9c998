#include "tutor/student/workspace.hpp"

#include <ctime>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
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

}  // namespace

Course own_course() {
  return load_course(installation().course_root);
}

std::optional<fs::path> student_folder() {
  if (!installation().is_installed) {
    return installation().course_root;
  }
  for (fs::path folder = fs::current_path(); folder != folder.parent_path();
       folder = folder.parent_path()) {
    if (fs::exists(folder / "exercises" / "course.txt")) {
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
  return load_course(*folder);
}

std::optional<fs::path> reset_exercise(const Course& course, const Exercise& exercise) {
  const Sources skeleton = skeleton_sources(course, exercise);
  const std::pair<fs::path, std::string> files[] = {
      {course.root / exercise.host_file(), skeleton.host.text},
      {course.root / exercise.kernel_file(), skeleton.kernel.text}};
  // Both are kept before either is replaced, so that the backup can be checked with --from.
  std::optional<fs::path> backup;
  for (const auto& [path, fresh] : files) {
    if (!backup && fs::exists(path) && read_bytes(path) != fresh) {
      backup = new_backup_folder(course, exercise);
    }
  }
  for (const auto& [path, fresh] : files) {
    if (backup && fs::exists(path)) {
      write_bytes(*backup / path.filename(), read_bytes(path));
    }
  }
  for (const auto& [path, fresh] : files) {
    write_bytes(path, fresh);
  }
  return backup;
}

std::vector<std::string> read_hints(const Course& course, const Exercise& exercise) {
  const fs::path file = course.root / exercise.lesson_dir() / "hints.md";
  std::vector<std::string> hints;
  for (const std::string& line : split(fs::exists(file) ? common::read_text(file) : "", '\n')) {
    if (starts_with(line, "## Hint")) {
      hints.emplace_back();
    } else if (!hints.empty() && !starts_with(line, "<!--") && !starts_with(line, "```")) {
      hints.back() += line + "\n";
    }
  }
  return hints;
}

}  // namespace tutor
