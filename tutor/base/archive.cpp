#include "tutor/base/archive.hpp"

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "tutor/base/interrupts.hpp"
#include "tutor/base/text.hpp"

#ifdef CLTUTOR_HAS_LIBARCHIVE
#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#endif

namespace tutor {

std::string archive_stem(const std::string& name) {
  for (const std::string ending :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar"}) {
    if (ends_with(common::lower_case(name), ending)) {
      return name.substr(0, name.size() - ending.size());
    }
  }
  return "";
}

bool starts_like_archive(std::string_view head) {
  for (const char* signature : {"PK\3\4", "PK\5\6", "\x1f\x8b", "BZh9", "\xfd\x37zXZ",
                                "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!\x1a"}) {
    if (starts_with(head, signature)) {
      return true;
    }
  }
  return head.size() > 262 && head.substr(257, 5) == "ustar" && head[256] == '\0';
}

void Allowance::spend(std::int64_t more_entries, std::int64_t passed, std::int64_t kept) {
  throw_if_interrupted();
  if (more_entries > entries) {
    throw std::runtime_error("it holds too many files");
  }
  if (passed < 0 || passed > passed_bytes || kept > kept_bytes) {
    throw std::runtime_error("it is too large when unpacked");
  }
  entries -= more_entries;
  passed_bytes -= passed;
  kept_bytes -= kept;
}

#ifdef CLTUTOR_HAS_LIBARCHIVE

namespace {

// libarchive converts names to the locale's encoding, and the default one has no accents.
#ifdef __APPLE__
[[maybe_unused]] const char* const names_locale = std::setlocale(LC_CTYPE, "UTF-8");
#else
[[maybe_unused]] const char* const names_locale = std::setlocale(LC_CTYPE, "C.UTF-8");
#endif

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

la_ssize_t checked(la_ssize_t status, const Archive& archive) {
  if (status < 0 && status != ARCHIVE_WARN) {
    const char* cause = archive_error_string(archive.get());
    throw std::runtime_error(cause != nullptr ? trim(cause) : "it is damaged");
  }
  return status;
}

// Not every format and filter: some name other files, and some start other programs.
Archive open_for_reading(const fs::path& path) {
  Archive reader(archive_read_new(), archive_read_free);
  for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd}) {
    support(reader.get());
  }
  checked(archive_read_open_filename(reader.get(), path.c_str(), 1 << 16), reader);
  return reader;
}

fs::path safe_path(archive_entry* entry) {
  const char* stored = archive_entry_pathname(entry);
  const std::string name = common::decode_text(stored != nullptr ? stored : "");
  fs::path path;
  for (const std::string& part : split(replace_all(name, "\\", "/"), '/')) {
    if (part == "..") {
      throw std::runtime_error(cat("its entry ", name, " leads out of its folder"));
    }
    if (!part.empty() && part != ".") {
      path /= part;
    }
  }
  return path;
}

// Up to `size` more bytes of the current entry.
std::string read_block(const Archive& reader, size_t size) {
  std::string block(size, '\0');
  const la_ssize_t count = archive_read_data(reader.get(), block.data(), size);
  block.resize(checked(count < 0 ? ARCHIVE_FATAL : count, reader));  // A warning means lost data.
  return block;
}

void write_entry(const Archive& reader, std::string block, const fs::path& target,
                 Allowance& allowance) {
  if (fs::exists(target)) {
    throw std::runtime_error(cat("it holds ", target.filename().string(), " twice in one folder"));
  }
  fs::create_directories(target.parent_path());
  common::write_file(target, [&](std::FILE* file) {
    for (; !block.empty(); block = read_block(reader, 1 << 16)) {
      allowance.spend(0, 0, static_cast<std::int64_t>(block.size()));
      std::fwrite(block.data(), 1, block.size(), file);
    }
  });
}

}  // namespace

void unpack(const fs::path& archive, const fs::path& folder, Allowance& allowance,
            const std::function<bool(const ArchiveEntry&)>& wanted) {
  const Archive reader = open_for_reading(archive);
  fs::create_directories(folder);
  archive_entry* header = nullptr;
  while (checked(archive_read_next_header(reader.get(), &header), reader) != ARCHIVE_EOF) {
    ArchiveEntry entry = {safe_path(header), archive_entry_filetype(header) == AE_IFLNK ||
                                                 archive_entry_hardlink(header) != nullptr};
    allowance.spend(1, archive_entry_size(header), 0);
    const bool is_file = entry.is_link || archive_entry_filetype(header) == AE_IFREG;
    if (is_file && !entry.is_link) {
      entry.size = archive_entry_size(header);
      entry.head = read_block(reader, head_size);
    }
    if (is_file && !entry.path.empty() && wanted(entry) && !entry.is_link) {
      allowance.spend(std::distance(entry.path.begin(), entry.path.end()), 0, 0);  // Its folders.
      write_entry(reader, entry.head, folder / entry.path, allowance);
    }
  }
}

void write_zip(const fs::path& path, const FileTree& files) {
  common::write_file(path, [&](std::FILE* file) {
    const Archive writer(archive_write_new(), archive_write_free);
    checked(archive_write_set_format_zip(writer.get()), writer);
    checked(archive_write_set_bytes_in_last_block(writer.get(), 1), writer);
    checked(archive_write_open_FILE(writer.get(), file), writer);
    for (const auto& [name, contents] : files) {
      const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                            archive_entry_free);
      archive_entry_set_pathname(header.get(), name.c_str());
      archive_entry_set_mode(header.get(), AE_IFREG | (contents.executable ? 0755 : 0644));
      archive_entry_set_size(header.get(), contents.bytes.size());
      checked(archive_write_header(writer.get(), header.get()), writer);
      checked(archive_write_data(writer.get(), contents.bytes.data(), contents.bytes.size()),
              writer);
    }
    checked(archive_write_close(writer.get()), writer);
  });
}

#else

namespace {

[[noreturn]] void refuse_archive(const fs::path& path) {
  throw NoArchiveSupport(
      path.string() +
      ": this cltutor was built without libarchive, so it cannot read or write "
      "archives. Run ./cltutor setup, or install libarchive-dev and build again.");
}

}  // namespace

void unpack(const fs::path& archive, const fs::path&, Allowance&,
            const std::function<bool(const ArchiveEntry&)>&) {
  refuse_archive(archive);
}

void write_zip(const fs::path& path, const FileTree&) {
  refuse_archive(path);
}

#endif

}  // namespace tutor
