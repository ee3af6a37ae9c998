// The source files of one program, whoever wrote them.
#pragma once

#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/base/text.hpp"

namespace tutor {

// The name for a kernel's text that may stand in none of the files.
constexpr const char* unnamed_source = "kernel source";

struct SourceFile {
  std::string name;  // "rotate.cl"
  fs::path path;     // Where it came from. Empty if it is the skeleton's.
  std::string text;  // UTF-8 with LF line ends.

  std::string shown_name() const { return path.empty() ? name : short_path(path); }
  bool is_unnamed() const { return path.empty() && starts_with(name, unnamed_source); }
};

struct Sources {
  SourceFile host, kernel;
  std::vector<SourceFile> headers;
  bool uses_opencv = false;

  std::vector<SourceFile> all() const;
  // The one at this path, or else with its last part for its name. Null if there is none.
  const SourceFile* find(const fs::path& path) const;
  // Reads it, unless it is known. The first with a kernel's ending becomes `kernel`. Null if it
  // cannot be read.
  const SourceFile* add(const fs::path& path);
  // For quoting those lines of a kernel's text that are in no file, as in a library's kernel.
  void add_unnamed(const std::string& text);

  // Changes with any name or text, and with nothing else.
  std::string fingerprint() const;
};

// Nothing if it is large, or no text.
std::optional<SourceFile> read_source_file(const fs::path& path);
bool has_kernel_ending(const fs::path& path);
// Not the system's, the course's or a copy of the C++ bindings: the line of interest is the one
// that uses those.
bool is_users_code(const fs::path& path);

}  // namespace tutor
