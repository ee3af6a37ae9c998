#include "tutor/submissions/work.hpp"

#include <algorithm>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/submissions/archive.hpp"

namespace tutor {
namespace {

constexpr int deepest_archive = 3;

// A private copy of a submission's source files, with its archives unpacked and without its links.
class Gathered {
 public:
  explicit Gathered(const Submission& submission) {
    for (const Upload& upload : submission.uploads) {
      const bool is_folder = fs::is_directory(fs::symlink_status(upload.path));
      fs::path place = is_folder ? "" : upload.name;
      // A second upload under one name must not replace the first.
      for (int copy = 2; is_taken(place); ++copy) {
        place = fs::path(cat("upload ", copy)) / (is_folder ? "" : upload.name);
      }
      add(upload.path, place, 0);
    }
  }

  const fs::path& folder() const { return copy_.path(); }
  // Every source file and link, relative to folder().
  const std::vector<ArchiveEntry>& seen() const { return seen_; }
  // Of one of those. Empty for a link.
  std::string text_of(const ArchiveEntry& entry) const {
    return entry.is_link ? "" : common::decode_text(read_bytes(folder() / entry.path));
  }

 private:
  bool is_taken(const fs::path& place) const {
    return place.empty() ? !fs::is_empty(folder()) : fs::exists(folder() / place);
  }

  bool wants(const ArchiveEntry& entry) {
    const auto passed_over = [](const fs::path& part) { return is_passed_over(part); };
    if (std::any_of(entry.path.begin(), entry.path.end(), passed_over)) {
      return false;
    }
    const std::string name = common::lower_case(entry.path.filename());
    const bool is_source = can_be_included(name) || ends_with(name, ".cc") ||
                           ends_with(name, ".c") || contains(name, ".cpp") || contains(name, ".cl");
    if (is_source || entry.is_link) {
      seen_.push_back(entry);
    }
    return !entry.is_link && (is_source || !archive_stem(name).empty());
  }

  void add(const fs::path& path, const fs::path& place, int depth) {
    const fs::file_status status = fs::symlink_status(path);
    allowance_.spend(1, 0, 0);
    if (fs::is_directory(status)) {
      for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
        if (!is_passed_over(entry.path().filename())) {
          add(entry.path(), place / entry.path().filename(), depth);
        }
      }
    } else if (place.empty() || !wants({place, fs::is_symlink(status)}) ||
               !fs::is_regular_file(status)) {
      return;
    } else if (!archive_stem(place.filename()).empty()) {
      add_archive(path, place, depth + 1);
    } else {
      allowance_.spend(0, 0, fs::file_size(path));
      write_bytes(folder() / place, read_bytes(path));
    }
  }

  void add_archive(const fs::path& path, const fs::path& place, int depth) try {
    if (depth > deepest_archive) {
      throw std::runtime_error("archives lie too deep in one another");
    }
    const TemporaryFolder unpacked;
    const size_t known = seen_.size();
    unpack(path, unpacked.path(), allowance_, [&](const ArchiveEntry& entry) {
      return wants({place / entry.path, entry.is_link});
    });
    // add() sees the files again, but not the links.
    seen_.erase(std::remove_if(seen_.begin() + known, seen_.end(),
                               [](const ArchiveEntry& entry) { return !entry.is_link; }),
                seen_.end());
    add(unpacked.path(), place, depth);
  } catch (const NoArchiveSupport&) {
    throw;
  } catch (const std::exception& failure) {
    throw std::runtime_error(
        cat(place.filename().string(), " cannot be unpacked: ", failure.what()));
  }

  TemporaryFolder copy_;
  Allowance allowance_;
  std::vector<ArchiveEntry> seen_;
};

// The longest name wins, so that "Sobel_fast (1).cl" is not taken for sobel's.
bool is_meant_for(const Course& course, const Exercise& exercise, const fs::path& file) {
  const std::string name = common::lower_case(file.filename());
  return contains(name, exercise.name) &&
         std::none_of(course.exercises.begin(), course.exercises.end(), [&](const Exercise& other) {
           return other.name.size() > exercise.name.size() && contains(name, other.name);
         });
}

// Students hand in their whole course folder, where tutor/specs/sobel.cpp is none of their work.
bool is_the_courses(const fs::path& file) {
  const std::string path = "/" + file.string();
  for (const char* folder : {"/common/", "/tutor/", "/tests/", "/00_hello/"}) {
    if (contains(path, folder)) {
      return true;
    }
  }
  return false;
}

// For a file that is missing or untouched: another that the student may have meant instead.
std::string overlooked_file(const Course& course, const Exercise& exercise,
                            const Gathered& gathered, const SourceFile& skeleton) {
  const bool kernel_wanted = ends_with(skeleton.name, ".cl");
  for (const ArchiveEntry& entry : gathered.seen()) {
    const std::string name = common::lower_case(entry.path.filename());
    if (entry.is_link && (is_meant_for(course, exercise, name) || name == "kernels" ||
                          name == "exercises" || !archive_stem(name).empty())) {
      return cat(entry.path.string(), " is a link, and links are not followed");
    }
    const bool same_sort =
        kernel_wanted ? contains(name, ".cl") : contains(name, ".c") && !contains(name, ".cl");
    if (!entry.is_link && same_sort && !is_the_courses(entry.path) &&
        is_meant_for(course, exercise, name) && gathered.text_of(entry) != skeleton.text) {
      return cat("there is no work in ", skeleton.name, ", but there is in ", entry.path.string());
    }
  }
  return "";
}

bool is_meant_for_any(const Course& course, const fs::path& file) {
  return std::any_of(course.exercises.begin(), course.exercises.end(),
                     [&](const Exercise& any) { return is_meant_for(course, any, file); });
}

bool is_included(const Gathered& gathered, const fs::path& file) {
  return can_be_included(file) &&
         std::any_of(gathered.seen().begin(), gathered.seen().end(),
                     [&](const ArchiveEntry& other) {
                       return contains(gathered.text_of(other), file.filename().string() + "\"");
                     });
}

bool holds_kernel(const std::string& source) {
  return contains(source, "kernel void");
}

// Like overlooked_file, for a name such as main.cpp, which says nothing of what the file is for.
std::string nameless_file(const Course& course, const Gathered& gathered,
                          const SourceFile& skeleton) {
  const bool kernel_wanted = ends_with(skeleton.name, ".cl");
  for (const ArchiveEntry& entry : gathered.seen()) {
    if (is_the_courses(entry.path) || is_meant_for_any(course, entry.path) ||
        contains(common::ending_of(entry.path), ".cl") != kernel_wanted) {
      continue;
    }
    const std::string text = gathered.text_of(entry);
    const bool is_work =
        kernel_wanted ? holds_kernel(text) : contains(text, "clEnqueueNDRangeKernel");
    if (is_work && !is_included(gathered, entry.path)) {
      return cat("there is no work in ", skeleton.name, ", but there may be in ",
                 entry.path.string());
    }
  }
  return "";
}

Work work_on(const Course& course, const Exercise& exercise, const Gathered& gathered) try {
  const Sources sources = find_sources(course, exercise, gathered.folder());
  const Sources skeleton = skeleton_sources(course, exercise);
  for (const auto file : {&Sources::host, &Sources::kernel}) {
    // A kernel that the host program loads by another name is among its headers.
    if ((sources.*file).text == (skeleton.*file).text && sources.headers.empty()) {
      std::string doubt = overlooked_file(course, exercise, gathered, skeleton.*file);
      // Where the program can run as it is, any other file is just an experiment.
      const bool is_needed =
          contains((skeleton.*file).text, "TODO(\"") && !holds_kernel(sources.host.text);
      if (doubt.empty() && is_needed) {
        doubt = nameless_file(course, gathered, skeleton.*file);
      }
      if (!doubt.empty()) {
        return {std::nullopt, printable(doubt)};
      }
    }
  }
  return is_untouched(course, exercise, sources) ? Work() : Work{sources};
} catch (const std::exception& failure) {
  return {std::nullopt,
          printable(replace_all(failure.what(), (gathered.folder() / "").string(), ""))};
}

}  // namespace

std::vector<Work> collect_work(const Course& course, const std::vector<Exercise>& exercises,
                               const Submission& submission) try {
  const Gathered gathered(submission);
  std::vector<Work> work;
  work.reserve(exercises.size());
  for (const Exercise& exercise : exercises) {
    work.push_back(work_on(course, exercise, gathered));
  }
  return work;
} catch (const NoArchiveSupport&) {
  throw;
} catch (const std::exception& failure) {
  return std::vector<Work>(exercises.size(), {std::nullopt, printable(failure.what())});
}

}  // namespace tutor
