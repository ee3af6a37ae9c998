#include "tutor/probes/recorder/program_texts.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>

#include "tutor/probes/build_options.hpp"
#include "tutor/probes/recorder/files.hpp"

namespace tutor::recorder {
namespace {

namespace fs = std::filesystem;

struct ProgramText {
  std::string source;
  capture::Program built;
  std::string file;
};

struct ProgramTexts {
  std::mutex mutex;
  std::map<cl_program, ProgramText> by_program;
};

// Also those that an #if leaves out. One that a macro names is missed, and read at the replay.
std::vector<std::string> included_names(const std::string& text) {
  std::vector<std::string> names;
  for (size_t at = text.find('#'); at != std::string::npos; at = text.find('#', at + 1)) {
    const size_t word = std::min(text.find_first_not_of(" \t", at + 1), text.size());
    const size_t start = text.compare(word, 7, "include") == 0 ? text.find_first_of("\"<\n", word)
                                                               : std::string::npos;
    if (start != std::string::npos && text[start] != '\n') {
      names.push_back(text.substr(start + 1, text.find_first_of("\">\n", start + 1) - start - 1));
    }
  }
  return names;
}

void add_includes(const std::string& text, const fs::path& beside, capture::Unit& unit) {
  constexpr size_t most_files = 500;
  std::vector<fs::path> folders = {beside, unit.folder};
  for (const std::string& folder : parse_build_options(unit.options).include_dirs) {
    folders.push_back(fs::path(unit.folder) / folder);
  }
  for (const std::string& name : included_names(text)) {
    for (const fs::path& folder : folders) {
      const fs::path path = (folder / name).lexically_normal();
      std::error_code ignored;
      if (fs::is_regular_file(path, ignored) && unit.includes.size() < most_files &&
          std::none_of(unit.includes.begin(), unit.includes.end(),
                       [&](const capture::File& known) { return known.path == path; })) {
        std::string contents;
        std::getline(std::ifstream(path), contents, '\0');
        unit.includes.push_back({path, contents});
        note_opened(path.c_str());
        add_includes(contents, path.parent_path(), unit);
      }
    }
  }
}

}  // namespace

void remember_source(cl_program program, const std::string& source) {
  if (is_observing()) {
    const std::lock_guard lock(lasting<ProgramTexts>().mutex);
    lasting<ProgramTexts>().by_program[program] = {source};
  }
}

void remember_build(cl_program program, const std::string& options, cl_uint header_count,
                    const cl_program* headers, const char** header_names) {
  auto& all = lasting<ProgramTexts>();
  const std::lock_guard lock(all.mutex);
  ProgramText& text = all.by_program[program];
  if (text.source.empty()) {
    return;
  }
  capture::Unit unit = {text.source, options, working_directory()};
  add_includes(text.source, unit.folder, unit);
  for (cl_uint i = 0; headers != nullptr && header_names != nullptr && i < header_count; ++i) {
    unit.headers.push_back({header_names[i], all.by_program[headers[i]].source});
  }
  text.built = {{unit}};
  text.file.clear();
}

void remember_link(cl_program program, cl_uint part_count, const cl_program* parts) {
  auto& all = lasting<ProgramTexts>();
  const std::lock_guard lock(all.mutex);
  capture::Program linked;
  bool is_whole = true;
  for (cl_uint i = 0; i < part_count; ++i) {
    const std::vector<capture::Unit>& units = all.by_program[parts[i]].built.units;
    linked.units.insert(linked.units.end(), units.begin(), units.end());
    is_whole = is_whole && !units.empty();
  }
  all.by_program[program] = {"", is_whole ? linked : capture::Program()};
}

std::string saved_program(cl_program program) {
  const std::lock_guard lock(lasting<ProgramTexts>().mutex);
  ProgramText& text = lasting<ProgramTexts>().by_program[program];
  if (text.file.empty() && !text.built.units.empty()) {
    const std::string record = to_record(text.built);
    text.file = std::to_string(protocol::contents_hash(record.data(), record.size())) +
                capture::program_ending;
    if (const std::string path = capture_path(text.file); access(path.c_str(), F_OK) != 0) {
      append_to_file(path.c_str(), record);
    }
  }
  return text.file;
}

}  // namespace tutor::recorder
