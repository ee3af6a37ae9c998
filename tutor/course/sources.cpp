#include "tutor/course/sources.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/skeleton.hpp"

namespace tutor {
namespace {

constexpr std::uintmax_t largest_source = 1 << 20;

SourceFile read_source(const fs::path& path) {
  if (fs::is_regular_file(path) && fs::file_size(path) > largest_source) {
    throw std::runtime_error(path.string() + ": a source file may hold at most 1 MiB");
  }
  return {path.filename(), path, common::read_text(path)};
}

bool is_plain_file(const fs::directory_entry& entry) {
  return !entry.is_symlink() && entry.is_regular_file();
}

// Adds the files beside `file` that it names in quotes, and those that they name in turn.
void add_headers(Sources& sources, const SourceFile& file) {
  if (file.path.empty()) {
    return;
  }
  for (const fs::directory_entry& entry :
       fs::directory_iterator(fs::absolute(file.path).parent_path())) {
    const std::string name = entry.path().filename();
    const bool named = contains(file.text, name + "\"") || contains(file.text, "<" + name + ">");
    if (!can_be_included(name) || !named || !is_plain_file(entry)) {
      continue;
    }
    const std::vector<SourceFile> known = sources.all();
    if (std::none_of(known.begin(), known.end(),
                     [&](const SourceFile& other) { return other.name == name; })) {
      const SourceFile header = read_source(file.path.parent_path() / name);
      sources.headers.push_back(header);
      add_headers(sources, header);
    }
  }
}

// Empty paths keep the files that `sources` has.
Sources with_files(Sources sources, const fs::path& host, const fs::path& kernel) {
  if (!host.empty()) {
    sources.host = read_source(host);
  }
  if (!kernel.empty()) {
    sources.kernel = read_source(kernel);
  }
  add_headers(sources, sources.host);
  add_headers(sources, sources.kernel);
  std::sort(sources.headers.begin(), sources.headers.end(),
            [](const SourceFile& a, const SourceFile& b) { return a.name < b.name; });
  return sources;
}

std::string without_spaces(std::string text) {
  text.erase(
      std::remove_if(text.begin(), text.end(), [](unsigned char c) { return std::isspace(c); }),
      text.end());
  return text;
}

// Empty if there is none. Copies with the same text count as one.
fs::path find_file(const fs::path& folder, const std::string& name) {
  std::vector<fs::path> in_place;
  std::vector<fs::path> elsewhere;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (is_passed_over(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (entry->path().filename() == name && is_plain_file(*entry)) {
      const std::string inside = "/" + entry->path().lexically_relative(folder).string();
      const bool wins = contains(inside, "/exercises/") || contains(inside, "/kernels/");
      (wins ? in_place : elsewhere).push_back(entry->path());
    }
  }
  std::vector<fs::path>& candidates = in_place.empty() ? elsewhere : in_place;
  std::sort(candidates.begin(), candidates.end());
  for (size_t i = 1; i < candidates.size(); ++i) {
    if (read_source(candidates[i]).text != read_source(candidates[0]).text) {
      throw AmbiguousSources(cat("there are two different files called ", name, ": ",
                                 candidates[0].lexically_relative(folder).string(), " and ",
                                 candidates[i].lexically_relative(folder).string()));
    }
  }
  return candidates.empty() ? fs::path() : candidates.front();
}

}  // namespace

std::vector<SourceFile> Sources::all() const {
  std::vector<SourceFile> files = {host, kernel};
  files.insert(files.end(), headers.begin(), headers.end());
  return files;
}

std::string Sources::fingerprint() const {
  std::string everything;
  for (const SourceFile& file : all()) {
    everything += cat(file.name, "\n", file.text.size(), "\n", file.text);
  }
  return tutor::fingerprint(everything);
}

Sources solution_sources(const Course& course, const Exercise& exercise) {
  if (!course.has_solutions()) {
    throw std::runtime_error("This copy of the course is a hand-out: it holds no solutions.");
  }
  const fs::path folder = course.solution_dir(exercise);
  return with_files({}, folder / (exercise.name + ".cpp"), folder / (exercise.name + ".cl"));
}

Sources skeleton_sources(const Course& course, const Exercise& exercise) {
  const auto skeleton = [&](const std::string& name) -> SourceFile {
    if (!course.has_solutions()) {
      return {name, {}, common::read_text(course.root / skeleton_store / name)};
    }
    const fs::path solution = course.solution_dir(exercise) / name;
    return {name, {}, make_skeleton(common::read_text(solution), solution)};
  };
  return {skeleton(exercise.name + ".cpp"), skeleton(exercise.name + ".cl")};
}

Sources student_sources(const Course& course, const Exercise& exercise, const fs::path& folder) {
  const auto if_there = [&](const fs::path& file) {
    return fs::exists(folder / file) ? folder / file : fs::path();
  };
  return with_files(skeleton_sources(course, exercise), if_there(exercise.host_file()),
                    if_there(exercise.kernel_file()));
}

bool can_be_included(const std::string& file) {
  const std::string ending = fs::path(file).extension();
  return starts_with(ending, ".h") || starts_with(ending, ".cl") || starts_with(ending, ".in");
}

bool is_passed_over(const std::string& folder) {
  return folder == "solutions" || folder == "build" || folder == "__MACOSX" || folder[0] == '.';
}

Sources find_sources(const Course& course, const Exercise& exercise, const fs::path& folder) {
  if (!fs::is_directory(folder)) {
    throw std::runtime_error(folder.string() + ": there is no such folder");
  }
  return with_files(skeleton_sources(course, exercise), find_file(folder, exercise.name + ".cpp"),
                    find_file(folder, exercise.name + ".cl"));
}

bool is_untouched(const Course& course, const Exercise& exercise, const Sources& sources) {
  const Sources skeleton = skeleton_sources(course, exercise);
  return without_spaces(sources.host.text) == without_spaces(skeleton.host.text) &&
         without_spaces(sources.kernel.text) == without_spaces(skeleton.kernel.text);
}

}  // namespace tutor
