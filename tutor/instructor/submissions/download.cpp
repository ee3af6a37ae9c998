#include "tutor/instructor/submissions/download.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/io/encoding.hpp"
#include "tutor/base/archive.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/platforms/canvas.hpp"
#include "tutor/instructor/platforms/moodle.hpp"
#include "tutor/instructor/submissions/inventory.hpp"

namespace tutor {
namespace {

// What `grade` writes, for a class that is graded into its own folder.
const std::set<std::string> graded_entries = {
    "class.html",    "feedback", "feedback.zip", "grades.csv", "overrides.csv",
    "register.json", "results",  "roster.csv",   "rubric.txt", "run.json",
    "skeletons",     "sources",  "upload.csv"};

// "ada_rotate.cl" or "Ada Lovelace - rotate.cl". The student is empty for a bare "rotate.cl".
std::optional<Owner> loose_owner(const Course& course, const std::string& name) {
  for (const Exercise& exercise : course.exercises) {
    for (const std::string& file :
         {exercise.name + ".cpp", exercise.name + ".c", exercise.name + ".cl"}) {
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

std::optional<Owner> owner_of(const Course& course, const fs::path& entry,
                              const Familiarity& familiarity = {}) {
  const std::string name = name_of(entry);
  if (std::optional<Owner> owner = moodle_owner(name)) {
    return owner;
  }
  if (is_folder(entry)) {
    return is_graded_folder(entry) ? std::nullopt : std::optional(Owner{name, "", ""});
  }
  if (std::optional<Owner> owner = canvas_owner(name, familiarity)) {
    return owner;
  }
  if (!archive_stem(name).empty()) {
    return Owner{archive_stem(name), "", name};
  }
  // Office documents are zip files too.
  if (!ends_with(name, "x") && !contains(name, ".od") &&
      starts_like_archive(read_untrusted(entry, head_size).value_or(""))) {
    return Owner{name.substr(0, name.find(".zip")), "", name};
  }
  return loose_owner(course, name);
}

std::vector<fs::path> entries_of(const fs::path& folder, const fs::path& left_out) {
  std::vector<fs::path> entries;
  std::error_code missing;
  const bool is_graded = is_graded_folder(folder);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name[0] != '.' && name != "__MACOSX" && (!is_graded || graded_entries.count(name) == 0) &&
        !fs::equivalent(entry, left_out, missing)) {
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

// Whether all of a download is one student's, as `pack` makes it.
bool is_one_students(const Course& course, const std::vector<fs::path>& entries) {
  const auto is_own = [&](const fs::path& entry) { return is_course_work(course, entry); };
  const auto is_others = [&](const fs::path& entry) {
    return !is_own(entry) && owner_of(course, entry);
  };
  const auto is_kernels = [](const fs::path& entry) {
    return entry.filename() == "kernels" || entry.filename() == "exercises";
  };
  return std::any_of(entries.begin(), entries.end(), is_kernels) ||
         (std::any_of(entries.begin(), entries.end(), is_own) &&
          std::none_of(entries.begin(), entries.end(), is_others));
}

// Namesakes are told apart by their platform's number.
std::vector<Submission> group(const std::vector<Owner>& owners, const std::vector<fs::path>& paths,
                              const std::string& download) {
  std::map<std::string, std::map<std::string, Submission>> by_name;
  for (size_t i = 0; i < owners.size(); ++i) {
    const Owner& owner = owners[i];
    if (!is_test_student(owner.student)) {
      Submission& submission = by_name[owner.student][owner.platform_id];
      submission.uploads.push_back({paths[i], owner.file, download, owner.is_late});
      submission.moodle_folder = owner.moodle_folder;
    }
  }
  std::vector<Submission> submissions;
  for (const auto& [name, by_id] : by_name) {
    for (const auto& [id, submission] : by_id) {
      const bool needs_number = (by_id.size() > 1 || name == "Participant") && !id.empty();
      std::string student = needs_number ? cat(name, " (", id, ")") : name;
      while (student != name && by_name.count(student) > 0) {
        student += "+";
      }
      submissions.push_back({student, id, submission.uploads, submission.moodle_folder});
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

std::string Submission::plain_name() const {
  return replace_all(student, cat(" (", platform_id, ")"), "");
}

bool is_graded_folder(const fs::path& folder) {
  return fs::exists(folder / "run.json") && fs::exists(folder / "overrides.csv");
}

Download::Download(const Course& course, const fs::path& path, const fs::path& left_out,
                   const std::string& lone_student, const Familiarity& familiarity) {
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

  const fs::path whole = fs::canonical(path);
  if (is_one_students(course, entries)) {
    const std::string name = name_of(whole);
    const std::string stem = archive_stem(name).empty() ? name : archive_stem(name);
    submissions_ = {{lone_student.empty() ? stem : lone_student, "", {{folder, "", whole}}}};
    return;
  }

  std::vector<Owner> owners;
  std::vector<fs::path> paths;
  std::vector<fs::path> unclaimed;
  for (const fs::path& entry : entries) {
    const std::optional<Owner> owner = owner_of(course, entry, familiarity);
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
  submissions_ = group(owners, paths, whole);
}

}  // namespace tutor
