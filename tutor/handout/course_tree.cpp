#include "tutor/handout/course_tree.hpp"

#include <algorithm>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

const fs::path template_dir = "tutor/handout/templates";
const fs::path list_file = "exercises/course.txt";

// A list of endings, so that an editor's backup or an instructor's notes are not given away.
bool is_part_of_the_course(const fs::path& file) {
  static const std::vector<std::string> endings = {".cpp", ".hpp", ".inc", ".cl",  ".in",  ".cmake",
                                                   ".md",  ".css", ".js",  ".png", ".svg", ".gif",
                                                   ".csv", ".npy", ".ppm", ".txt", ".json"};
  return std::count(endings.begin(), endings.end(), file.extension()) > 0;
}

// Students do not need these. Specs go in one by one.
bool is_left_out(const fs::path& folder) {
  return folder == template_dir || folder == "images/make" || folder == "tutor/specs";
}

std::string course_list(const Course& course, const std::vector<Exercise>& exercises) {
  std::string list;
  for (const std::string& line : split(common::read_text(course.root / list_file), '\n')) {
    const std::string folder = trim(line.substr(0, line.find('|')));
    if (starts_with(line, "# folder") ||
        std::any_of(exercises.begin(), exercises.end(),
                    [&](const Exercise& exercise) { return exercise.folder == folder; })) {
      list += line + "\n";
    }
  }
  return list;
}

// What specs share holds parts of their references, so it goes only where something includes it.
void drop_unused_case_helpers(FileTree& tree) {
  for (const auto& [path, contents] : tree) {
    const fs::path header = path;
    const fs::path source = fs::path(header).replace_extension(".cpp");
    const auto includes_it = [&](const FileTree::value_type& file) {
      return file.first != source && contains(file.second.bytes, cat("\"", header.string(), "\""));
    };
    if (header.parent_path() == "tutor/cases" && header.extension() == ".hpp" &&
        std::none_of(tree.begin(), tree.end(), includes_it)) {
      tree.erase(header);
      tree.erase(source);
      drop_unused_case_helpers(tree);
      return;
    }
  }
}

}  // namespace

void add_from_course(const Course& course, const fs::path& relative, FileTree& tree) {
  const fs::path path = course.root / relative;
  const fs::file_status status = fs::symlink_status(path);
  if (fs::is_regular_file(status)) {
    tree[relative] = {read_bytes(path),
                      (status.permissions() & fs::perms::owner_exec) != fs::perms::none};
  } else if (fs::is_directory(status) && !is_left_out(relative)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      const fs::path name = entry.path().filename();
      if (name.string()[0] != '.' && (entry.is_directory() || is_part_of_the_course(name))) {
        add_from_course(course, relative / name, tree);
      }
    }
  }
}

FileTree tutor_tree(const Course& course, const std::vector<Exercise>& exercises) {
  FileTree tree;
  for (const char* path :
       {"CMakeLists.txt", "CMakePresets.json", "LICENSE", "cltutor", "scripts/packages.sh", "cmake",
        "common", "images", "tutor", "exercises/00_hello"}) {
    add_from_course(course, path, tree);
  }
  for (const Exercise& exercise : exercises) {
    add_from_course(course, fs::path("tutor/specs") / (exercise.spec + ".cpp"), tree);
  }
  drop_unused_case_helpers(tree);
  tree.at("cltutor").executable = true;  // An installed copy may have lost that.
  tree[list_file] = {course_list(course, exercises)};
  return tree;
}

std::string read_template(const Course& course, const std::string& name) {
  return common::read_text(course.root / template_dir / name);
}

}  // namespace tutor
