// Puts back every file that a program under the simulator's plugin changes.
#pragma once

#include "tutor/base/process.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

class Journal {
 public:
  // Has the command keep it.
  explicit Journal(Command& command);
  // Undoes the run, also when it was interrupted.
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  // The small text files that the program read, among which its kernels will be.
  std::vector<SourceFile> text_files() const;

 private:
  // Each entry of a list, and the program's file that it stands for.
  std::vector<std::pair<fs::path, fs::path>> entries(const char* list) const;

  TemporaryFolder folder_;
};

// With the name and the text that Sources asks for. Nothing if it is large, or no text.
std::optional<SourceFile> read_source_file(const fs::path& path);

}  // namespace tutor
