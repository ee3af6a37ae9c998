#include "tutor/running/sources.hpp"

#include <algorithm>

#include "tutor/running/installation.hpp"

namespace tutor {

std::vector<SourceFile> Sources::all() const {
  std::vector<SourceFile> files = {host, kernel};
  append(files, headers);
  return files;
}

const SourceFile* Sources::find(const fs::path& path) const {
  std::vector<const SourceFile*> files;
  files.reserve(headers.size() + 2);
  for (const SourceFile& header : headers) {
    files.push_back(&header);
  }
  append(files, {&host, &kernel});
  // Of two files with one name, the one that was added later goes by its whole path.
  const SourceFile* by_name = nullptr;
  for (const SourceFile* file : files) {
    if (file->name == path || (path.is_absolute() && file->path == path.lexically_normal())) {
      return file;
    }
    const bool has_name = fs::path(file->name).filename() == path.filename();
    by_name = by_name == nullptr && has_name ? file : by_name;
  }
  return by_name;
}

const SourceFile* Sources::add(const fs::path& path) {
  std::error_code missing;
  const SourceFile* known = find(fs::absolute(path, missing));
  if (known != nullptr && fs::equivalent(known->path, path, missing)) {
    return known;
  }
  std::optional<SourceFile> file = read_source_file(path);
  if (!file) {
    return nullptr;
  }
  file->name = known != nullptr ? file->path.string() : file->name;
  const bool is_first_kernel = has_kernel_ending(file->name) && !has_kernel_ending(kernel.name);
  return &((is_first_kernel ? kernel : headers.emplace_back()) = std::move(*file));
}

void Sources::add_unnamed(const std::string& text) {
  size_t count = 0;
  for (const SourceFile& file : headers) {
    if (file.is_unnamed() && file.text == text) {
      return;
    }
    count += file.is_unnamed() ? 1 : 0;
  }
  headers.push_back({count == 0 ? unnamed_source : cat(unnamed_source, " ", count + 1), {}, text});
}

std::string Sources::fingerprint() const {
  std::string everything;
  for (const SourceFile& file : all()) {
    everything += cat(file.name, "\n", file.text.size(), "\n", file.text);
  }
  return tutor::fingerprint(everything);
}

std::optional<SourceFile> read_source_file(const fs::path& path) {
  constexpr size_t largest = 1 << 20;
  std::error_code error;
  // The files of /proc have a size of 0.
  const std::uintmax_t size = fs::file_size(path, error);
  const std::optional<std::string> text = size == 0 || size > largest
                                              ? std::nullopt
                                              : read_untrusted(fs::canonical(path, error), largest);
  if (!text || text->find('\0') != std::string::npos) {
    return std::nullopt;
  }
  return SourceFile{path.filename(), fs::absolute(path).lexically_normal(),
                    replace_all(*text, "\r\n", "\n")};
}

bool has_kernel_ending(const fs::path& path) {
  return path.extension() == ".cl" || path.extension() == ".ocl";
}

bool is_users_code(const fs::path& path) {
  const std::string text = path.lexically_normal();
  const bool is_khronos = path.parent_path().filename() == "CL" || path.filename() == "cl.hpp" ||
                          path.filename() == "cl2.hpp" || path.filename() == "opencl.hpp";
  const auto is_under = [&](const std::string& folder) { return starts_with(text, folder + "/"); };
  const std::vector<std::string> others = {"/usr/include",
                                           "/usr/lib",
                                           "/usr/lib64",
                                           "/usr/share",
                                           "/lib",
                                           "/lib64",
                                           "/etc",
                                           "/sys",
                                           installation().library_dir,
                                           installation().course_root / "common"};
  return !is_khronos && !contains(text, "/include/c++/") &&
         std::none_of(others.begin(), others.end(), is_under);
}

}  // namespace tutor
