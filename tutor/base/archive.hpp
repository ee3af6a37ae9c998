// Zip and tar files, through libarchive. Without that library, each function says so and fails.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "tutor/base/files.hpp"

namespace tutor {

// Unlike other failures to read an archive, this one is not the fault of whoever made it.
struct NoArchiveSupport : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// "work" for "work.tar.gz". Empty if the name is not an archive's.
std::string archive_stem(const std::string& name);

// By its first bytes, whatever it is called.
bool starts_like_archive(std::string_view head);
// How many of them that takes.
inline constexpr size_t head_size = 512;

// How much more may be unpacked. Archives inside an archive draw on the same allowance.
struct Allowance {
  std::int64_t entries = 100'000;
  std::int64_t passed_bytes = std::int64_t{2} << 30;  // Skipping an entry takes time too.
  std::int64_t kept_bytes = std::int64_t{256} << 20;

  // Throws once anything is used up.
  void spend(std::int64_t more_entries, std::int64_t passed, std::int64_t kept);
};

struct ArchiveEntry {
  fs::path path;  // Relative, in UTF-8, and without "..".
  bool is_link = false;
  std::uintmax_t size = 0;
  std::string head;  // Its first bytes.
};

// Writes the regular files that `wanted` accepts under `folder`. It is told of links, but none is
// ever made. Throws if the archive is damaged, too large, or has a path that leads out of it.
void unpack(const fs::path& archive, const fs::path& folder, Allowance& allowance,
            const std::function<bool(const ArchiveEntry&)>& wanted);

struct FileContents {
  std::string bytes;
  bool executable = false;
};
using FileTree = std::map<fs::path, FileContents>;

// The same files always give the same bytes.
void write_zip(const fs::path& path, const FileTree& files);

}  // namespace tutor
