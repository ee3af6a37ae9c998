#include "common/io/file.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>
#include <stdexcept>

#include "common/io/encoding.hpp"
#include "common/io/input_file.hpp"

namespace common {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_writing(const std::string& path, int error) {
  const char* cause = error == ENOENT   ? "its folder does not exist"
                      : error == ENOSPC ? "the disk is full (No space left on device)"
                                        : std::strerror(error);
  refuse(path, std::string("cannot be written: ") + cause);
}

std::FILE* open_for_writing(const std::string& path, const fs::path& place, const char* mode) {
  std::FILE* file = std::fopen(place.string().c_str(), mode);
  if (file == nullptr) {
    refuse_writing(path, errno);
  }
  return file;
}

void fill_and_close(const std::string& path, std::FILE* file,
                    const std::function<void(std::FILE*)>& write) {
  try {
    write(file);
  } catch (...) {
    std::fclose(file);
    throw;
  }
  // A full disk may show itself at any write, or only when the last bytes go out.
  const bool failed = std::ferror(file) != 0;
  if (std::fclose(file) != 0 || failed) {
    refuse_writing(path, errno);
  }
}

// Where a symbolic link leads, even if nothing is there yet: the link itself must survive.
fs::path follow_links(const std::string& path) {
  constexpr int max_links = 40;
  fs::path target = path;
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == max_links) {
      refuse_writing(path, ELOOP);
    }
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

}  // namespace

std::string read_text(const std::string& path) {
  InputFile file(path);
  if (const std::string kind = file.kind(); !kind.empty()) {
    refuse(path, "this is " + kind + ", not text");
  }
  std::string bytes;
  std::string block(1 << 16, '\0');
  while (const size_t count = file.read(block.data(), block.size())) {
    if (bytes.empty() && is_binary({block.data(), count})) {
      refuse(path, "this is binary data, not text");
    }
    bytes.append(block, 0, count);
  }
  return decode_text(std::move(bytes));
}

void write_file(const std::string& path, const std::function<void(std::FILE*)>& write) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::is_directory(old)) {
    refuse(path, "cannot be written: this is a folder, not a file");
  }
  if (is_device(path)) {
    fill_and_close(path, open_for_writing(path, path, "wb"), write);
    return;
  }
  if (fs::exists(old)) {
    require_writable(path);
  }
  // The draft lies beside the target, because a rename is only atomic within one file system.
  const fs::path target = follow_links(path);
  const fs::path draft = target.parent_path() / (".draft" + std::to_string(std::random_device()()));
  std::FILE* file = open_for_writing(path, draft, "wbx");
  try {
    if (fs::exists(old)) {
      fs::permissions(draft, old.permissions() & fs::perms::all, error);
    }
    fill_and_close(path, file, write);
    fs::rename(draft, target, error);
    if (error) {
      refuse(path, "cannot be written: " + error.message());
    }
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

void require_writable(const std::string& path) {
  const fs::perms write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((fs::status(path).permissions() & write) == fs::perms::none) {
    refuse(path, "cannot be written: the file is read-only (Permission denied)");
  }
  std::fclose(open_for_writing(path, path, "ab"));
}

std::string ending_of(const std::string& path) {
  return lower_case(fs::path(path).extension().string());
}

bool is_device(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

void refuse(const std::string& path, const std::string& cause) {
  throw std::runtime_error(path + ": " + cause);
}

}  // namespace common
