#include "tutor/student/backups.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <tuple>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {
namespace {

// The bytes of those of an exercise's files that exist.
using Snapshot = std::map<fs::path, std::string>;

// Its folder is NAME-NUMBER-DATE-TIME. The number gives the order, as clocks and time zones change.
// Up to release 1.2 it was NAME-DATE-TIME, with a count after it for several in one second.
struct Backup {
  fs::path folder;
  unsigned long number = 0;
  std::string time;

  auto order() const { return std::tuple(number, time, folder.native().size(), folder); }
};

fs::path backups_dir(const Course& course) {
  return notes_dir(course) / "backups";
}

// Its folder is empty if there is none.
Backup latest_backup(const Course& course, const Exercise& exercise) {
  constexpr size_t date_size = 8;
  Backup latest;
  std::error_code none;
  for (const fs::path& folder : fs::directory_iterator(backups_dir(course), none)) {
    const std::vector<std::string> parts = split(folder.filename().string(), '-');
    // An earlier release left an empty folder when the disk was full.
    if (parts.size() < 3 || parts[0] != exercise.name || !fs::is_directory(folder) ||
        fs::is_empty(folder)) {
      continue;
    }
    const Backup backup = parts[1].size() == date_size
                              ? Backup{folder, 0, parts[1] + parts[2]}
                              : Backup{folder, std::strtoul(parts[1].c_str(), nullptr, 10), ""};
    if (backup.order() > latest.order()) {
      latest = backup;
    }
  }
  return latest;
}

// The folder gets its name only once it is complete.
fs::path make_backup(const Course& course, const Exercise& exercise, const Snapshot& work) {
  make_folder(backups_dir(course));
  const TemporaryFolder draft(backups_dir(course));
  for (const auto& [path, bytes] : work) {
    write_bytes(draft.path() / exercise.name / path.filename(), bytes);
  }
  const std::time_t now = std::time(nullptr);
  char time[32] = "";
  std::strftime(time, sizeof(time), "%Y%m%d-%H%M%S", std::localtime(&now));
  fs::path folder = backups_dir(course) /
                    cat(exercise.name, "-", latest_backup(course, exercise).number + 1, "-", time);
  fs::rename(draft.path() / exercise.name, folder);
  return folder;
}

Snapshot present_files(const Course& course, const Exercise& exercise) {
  Snapshot files;
  for (const fs::path& path : files_of(course, exercise)) {
    if (fs::exists(path)) {
      files[path] = read_bytes(path);
    }
  }
  return files;
}

Snapshot skeleton_files(const Course& course, const Exercise& exercise) {
  const Sources skeleton = skeleton_sources(course, exercise);
  Snapshot files;
  for (const fs::path& path : files_of(course, exercise)) {
    if (const SourceFile* fresh = skeleton.find(path)) {
      files[path] = fresh->text;
    }
  }
  return files;
}

// write_file replaces a file when its writer returns. With each call inside the one before it, all
// the bytes are on the disk before any file is replaced.
void write_together(Snapshot::const_iterator next, Snapshot::const_iterator end) {
  if (next == end) {
    return;
  }
  make_folder(next->first.parent_path());
  common::write_file(next->first, [&](std::FILE* file) {
    std::fwrite(next->second.data(), 1, next->second.size(), file);
    if (std::fflush(file) == 0 && std::ferror(file) == 0) {
      write_together(std::next(next), end);
    }
  });
}

std::optional<fs::path> replace_files(const Course& course, const Exercise& exercise,
                                      const Snapshot& wanted) {
  const Snapshot present = present_files(course, exercise);
  const Snapshot skeleton = skeleton_files(course, exercise);
  std::optional<fs::path> backup;
  try {
    // If any holds work all are kept, so that the backup can be checked with --from.
    if (!std::includes(skeleton.begin(), skeleton.end(), present.begin(), present.end())) {
      backup = make_backup(course, exercise, present);
    }
    write_together(wanted.begin(), wanted.end());
  } catch (const std::exception& failure) {
    if (present_files(course, exercise) != present) {
      throw;
    }
    if (backup) {
      fs::remove_all(*backup);  // Or restore would undo this attempt, not the last real change.
    }
    throw std::runtime_error(cat(failure.what(), "\nYour files are as they were."));
  }
  for (const auto& [path, bytes] : present) {
    if (wanted.count(path) == 0) {
      fs::remove(path);
    }
  }
  return backup;
}

}  // namespace

std::vector<fs::path> files_of(const Course& course, const Exercise& exercise) {
  return {course.root / exercise.host_file(), course.root / exercise.kernel_file(),
          course.root / exercise.host_file().replace_extension(".c")};
}

std::optional<fs::path> reset_exercise(const Course& course, const Exercise& exercise) {
  const NotesLock lock(course);
  return replace_files(course, exercise, skeleton_files(course, exercise));
}

Restored restore_exercise(const Course& course, const Exercise& exercise) {
  const NotesLock lock(course);
  const fs::path from = latest_backup(course, exercise).folder;
  if (from.empty()) {
    throw std::runtime_error(cat("No work on ", exercise.name, " has been kept aside by a reset."));
  }
  Snapshot wanted = skeleton_files(course, exercise);
  for (const fs::path& path : files_of(course, exercise)) {
    if (fs::exists(from / path.filename())) {
      wanted[path] = read_bytes(from / path.filename());
    }
  }
  return {from, replace_files(course, exercise, wanted)};
}

}  // namespace tutor
