#include "tutor/running/journal.hpp"

#include <algorithm>
#include <cstdio>

#include "tutor/probes/simulator/protocol.hpp"

namespace tutor {

Journal::Journal(Command& command) {
  command.environment[simulator::journal_variable] = folder_.path();
}

Journal::~Journal() {
  std::error_code error;
  for (const auto& [entry, file] : entries(simulator::created_files)) {
    fs::remove(file, error);
  }
  for (const auto& [entry, file] : entries(simulator::changed_files)) {
    if (fs::last_write_time(file, error) == fs::last_write_time(entry, error)) {
      continue;  // It was opened for writing, perhaps in vain, and no more.
    }
    fs::create_directories(file.parent_path(), error);
    if (fs::copy_file(entry, file, fs::copy_options::overwrite_existing, error)) {
      fs::last_write_time(file, fs::last_write_time(entry, error), error);
    } else {
      std::fprintf(stderr, "%s is as the simulated run left it: %s\n", file.c_str(),
                   error.message().c_str());
    }
  }
}

std::vector<std::pair<fs::path, fs::path>> Journal::entries(const char* list) const {
  const fs::path root = folder_.path() / list;
  std::vector<std::pair<fs::path, fs::path>> all;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root, error), end; entry != end;
       entry.increment(error)) {
    if (entry->is_regular_file(error)) {
      all.emplace_back(entry->path(), "/" / entry->path().lexically_relative(root));
    }
  }
  std::sort(all.begin(), all.end());
  return all;
}

std::vector<SourceFile> Journal::text_files() const {
  constexpr size_t most_files = 200;
  std::vector<SourceFile> files;
  for (const auto& [entry, path] : entries(simulator::read_files)) {
    if (std::optional<SourceFile> file = read_source_file(path);
        file && files.size() < most_files) {
      files.push_back(std::move(*file));
    }
  }
  return files;
}

std::optional<SourceFile> read_source_file(const fs::path& path) {
  constexpr size_t largest = 1 << 20;
  std::error_code error;
  // The files of /proc have a size of 0.
  const std::uintmax_t size = fs::file_size(path, error);
  const std::optional<std::string> text =
      size == 0 || size > largest ? std::nullopt : read_untrusted(fs::canonical(path), largest);
  if (!text || text->find('\0') != std::string::npos) {
    return std::nullopt;
  }
  return SourceFile{path.filename(), path, replace_all(*text, "\r\n", "\n")};
}

}  // namespace tutor
