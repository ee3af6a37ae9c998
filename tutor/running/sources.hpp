// The source files of one program, whoever wrote them.
#pragma once

#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/base/text.hpp"

namespace tutor {

struct SourceFile {
  std::string name;  // "rotate.cl"
  fs::path path;     // Where it came from. Empty if it is the skeleton's.
  std::string text;  // UTF-8 with LF line ends.

  std::string shown_name() const { return path.empty() ? name : short_path(path); }
};

struct Sources {
  SourceFile host, kernel;
  std::vector<SourceFile> headers;
  bool uses_opencv = false;

  std::vector<SourceFile> all() const {
    std::vector<SourceFile> files = {host, kernel};
    append(files, headers);
    return files;
  }

  // The one with this path's last part for its name. Null if there is none.
  const SourceFile* find(const fs::path& path) const {
    for (const SourceFile& header : headers) {
      if (fs::path(header.name).filename() == path.filename()) {
        return &header;
      }
    }
    return host.name == path.filename()     ? &host
           : kernel.name == path.filename() ? &kernel
                                            : nullptr;
  }

  // Changes with any name or text, and with nothing else.
  std::string fingerprint() const {
    std::string everything;
    for (const SourceFile& file : all()) {
      everything += cat(file.name, "\n", file.text.size(), "\n", file.text);
    }
    return tutor::fingerprint(everything);
  }
};

}  // namespace tutor
