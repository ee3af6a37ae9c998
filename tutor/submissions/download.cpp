#include "tutor/submissions/download.hpp"

#include <algorithm>
#include <map>

#include "common/io/encoding.hpp"
#include "tutor/base/text.hpp"
#include "tutor/submissions/archive.hpp"

namespace tutor {
namespace {

// What an entry's name says.
struct Owner {
  std::string student, platform_id;
  std::string file;
};

bool is_number(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

// "Ada Lovelace_12345_assignsubmission_file_", and a file's name may follow.
std::optional<Owner> moodle_owner(const std::string& name) {
  const std::string marker = "_assignsubmission_";
  const size_t end = name.find(marker);
  const size_t middle = end == std::string::npos || end == 0 ? 0 : name.rfind('_', end - 1);
  if (middle == 0 || middle == std::string::npos) {
    return std::nullopt;
  }
  const size_t file = name.find('_', end + marker.size());
  return Owner{name.substr(0, middle), name.substr(middle + 1, end - middle - 1),
               file == std::string::npos ? "" : name.substr(file + 1)};
}

// "lovelaceada_LATE_12345_678901_rotate-1.cl": LATE is optional, and -1 marks a second upload.
std::optional<Owner> canvas_owner(const std::string& name) {
  std::vector<std::string> parts = split(name, '_');
  if (parts.size() > 1 && common::lower_case(parts[1]) == "late") {
    parts.erase(parts.begin() + 1);
  }
  if (parts.size() < 4 || !is_number(parts[1]) || !is_number(parts[2])) {
    return std::nullopt;
  }
  std::string file = join({parts.begin() + 3, parts.end()}, "_");
  const size_t dot = file.rfind('.');
  const size_t dash = file.rfind('-', dot);
  if (dot != std::string::npos && dash != std::string::npos &&
      is_number(file.substr(dash + 1, dot - dash - 1))) {
    file.erase(dash, dot - dash);
  }
  return Owner{parts[0].empty() ? parts[1] : parts[0], parts[1], file};
}

// "ada_rotate.cl" or "Ada Lovelace - rotate.cl". The student is empty for a bare "rotate.cl".
std::optional<Owner> loose_owner(const Course& course, const std::string& name) {
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& file : {exercise.name + ".cpp", exercise.name + ".cl"}) {
      if (ends_with(name, file)) {
        const std::string prefix = name.substr(0, name.size() - file.size());
        const size_t length = prefix.find_last_not_of("_-. ") + 1;
        if (prefix.empty() || length < prefix.size()) {
          return Owner{prefix.substr(0, length), "", file};
        }
      }
    }
  }
  return std::nullopt;
}

// A header such as "ada_helpers.h" goes with "ada_rotate.cl".
std::optional<Owner> owner_among(const std::vector<Owner>& known, const std::string& name) {
  std::optional<Owner> best;
  for (const Owner& owner : known) {
    const size_t length = owner.student.size();
    const size_t file = name.find_first_not_of("_- ", length);
    if (starts_with(name, owner.student) && file > length && file != std::string::npos &&
        (!best || length > best->student.size())) {
      best = {owner.student, owner.platform_id, name.substr(file)};
    }
  }
  return best;
}

std::string name_of(const fs::path& entry) {
  return printable(common::decode_text(entry.filename()));
}

bool is_folder(const fs::path& path) {
  return fs::is_directory(fs::symlink_status(path));
}

std::optional<Owner> owner_of(const Course& course, const fs::path& entry) {
  const std::string name = name_of(entry);
  if (std::optional<Owner> owner = moodle_owner(name)) {
    return owner;
  }
  if (is_folder(entry)) {
    return Owner{name, "", ""};
  }
  if (std::optional<Owner> owner = canvas_owner(name)) {
    return owner;
  }
  if (!archive_stem(name).empty()) {
    return Owner{archive_stem(name), "", name};
  }
  return loose_owner(course, name);
}

std::vector<fs::path> entries_of(const fs::path& folder, const fs::path& left_out) {
  std::vector<fs::path> entries;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name[0] != '.' && name != "__MACOSX" && !fs::equivalent(entry, left_out, missing)) {
      entries.push_back(entry.path());
    }
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

// Whether only one student's own folder would hold this.
bool is_course_work(const Course& course, const fs::path& entry) {
  const std::string name = name_of(entry);
  const std::optional<Owner> loose = loose_owner(course, name);
  return (loose && loose->student.empty()) || name == "exercises" || name == "kernels" ||
         name == "src" ||
         std::any_of(course.exercises.begin(), course.exercises.end(),
                     [&](const Exercise& one) { return name == one.name || name == one.folder; });
}

// A single folder is either a class of one, or a wrapping around the class.
bool wraps_a_class(const Course& course, const fs::path& folder) {
  if (!is_folder(folder) || moodle_owner(name_of(folder))) {
    return false;
  }
  const std::vector<fs::path> entries = entries_of(folder, {});
  size_t owned = 0;
  for (const fs::path& entry : entries) {
    if (is_course_work(course, entry)) {
      return false;
    }
    const std::optional<Owner> owner = owner_of(course, entry);
    owned += !owner ? 0 : owner->platform_id.empty() ? 1 : 2;
  }
  return owned > 1 || (entries.size() == 1 && wraps_a_class(course, entries[0]));
}

// Namesakes are told apart by their platform's number.
std::vector<Submission> group(const std::vector<Owner>& owners,
                              const std::vector<fs::path>& paths) {
  std::map<std::string, std::map<std::string, std::vector<Upload>>> by_name;
  for (size_t i = 0; i < owners.size(); ++i) {
    by_name[owners[i].student][owners[i].platform_id].push_back({paths[i], owners[i].file});
  }
  std::vector<Submission> submissions;
  for (const auto& [name, by_id] : by_name) {
    for (const auto& [id, uploads] : by_id) {
      std::string student = by_id.size() > 1 && !id.empty() ? cat(name, " (", id, ")") : name;
      while (student != name && by_name.count(student) > 0) {
        student += "+";
      }
      submissions.push_back({student, id, uploads});
    }
  }
  return submissions;
}

void unpack_class(const fs::path& archive, const fs::path& folder) try {
  Allowance allowance = {10'000'000, std::int64_t{32} << 30, std::int64_t{32} << 30};
  unpack(archive, folder, allowance, [](const ArchiveEntry&) { return true; });
} catch (const NoArchiveSupport&) {
  throw;
} catch (const std::exception& failure) {
  throw std::runtime_error(cat(archive.string(), " cannot be unpacked: ", failure.what()));
}

}  // namespace

Download::Download(const Course& course, const fs::path& path, const fs::path& left_out) {
  if (!fs::exists(path)) {
    throw std::runtime_error(path.string() + ": there is no such folder or archive");
  }
  fs::path folder = path;
  if (!fs::is_directory(path)) {
    folder = unpacked_.emplace().path();
    unpack_class(path, folder);
  }
  std::vector<fs::path> entries = entries_of(folder, left_out);
  while (entries.size() == 1 && wraps_a_class(course, entries[0])) {
    entries = entries_of(entries[0], left_out);
  }

  std::vector<Owner> owners;
  std::vector<fs::path> paths;
  std::vector<fs::path> unclaimed;
  for (const fs::path& entry : entries) {
    const std::optional<Owner> owner = owner_of(course, entry);
    if (owner && !owner->student.empty()) {
      owners.push_back(*owner);
      paths.push_back(entry);
    } else {
      unclaimed.push_back(entry);
    }
  }
  for (const fs::path& entry : unclaimed) {
    if (const std::optional<Owner> owner = owner_among(owners, name_of(entry))) {
      owners.push_back(*owner);
      paths.push_back(entry);
    } else {
      strays_.push_back(name_of(entry));
    }
  }
  submissions_ = group(owners, paths);
}

}  // namespace tutor
