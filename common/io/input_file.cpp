#include "common/io/input_file.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <string_view>

#include "common/io/file.hpp"

namespace common {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;  // A '?' stands for any byte.
  const char* kind;
};

// The first match counts. Each has a byte that text does not, or is too long to occur by chance.
constexpr Signature signatures[] = {
    {"\x89PNG\r\n\x1a\n????CgBI"sv, "Apple's CgBI format, which only iOS reads"},
    {"\x89PNG"sv, png_kind},
    {"\x93NUMPY"sv, npy_kind},
    {"\xff\xd8\xff"sv, "a JPEG picture"},
    {"GIF87a"sv, "a GIF picture"},
    {"GIF89a"sv, "a GIF picture"},
    {"RIFF????WEBP"sv, "a WebP picture"},
    {"BM????\0\0\0\0"sv, "a BMP picture"},
    {"II*\0"sv, "a TIFF picture"},
    {"MM\0*"sv, "a TIFF picture"},
    {"\0???ftypavi"sv, "an AVIF picture"},
    {"\0???ftyphei"sv, "a HEIC picture"},
    {"\0???ftypmif1"sv, "a HEIC picture"},
    {"%PDF-"sv, "a PDF document"},
    {"PK\3\4"sv, "a ZIP archive (as .xlsx, .ods and .npz files are)"},
    {"\xd0\xcf\x11\xe0"sv, "an Excel or Word document"},
    {"\x1f\x8b"sv, "a gzip archive"},
};

// The command that makes a PNG of a picture. Debian's imagemagick reads HEIC too.
std::string conversion(const std::string& path, const std::string& kind) {
  if (kind.find("picture") == std::string::npos) {
    return "";
  }
  std::string quoted = path[0] == '-' ? "'./" : "'";
  for (const char letter : path) {
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return ", but ImageMagick does:\n  convert " + quoted + "' -auto-orient converted.png";
}

bool has_signature(std::string_view head, std::string_view pattern) {
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (i == head.size() || (pattern[i] != '?' && pattern[i] != head[i])) {
      return false;
    }
  }
  return true;
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : path_(path), file_(nullptr, std::fclose), head_(16, '\0') {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    refuse(path, "this is a folder, not a file");
  }
  file_.reset(std::fopen(path.c_str(), "rb"));
  if (file_ == nullptr) {
    refuse(path, std::string("cannot be read: ") + std::strerror(errno));
  }
  head_.resize(read_from_disk(head_.data(), head_.size()));
}

size_t InputFile::read(void* bytes, size_t size) {
  char* destination = static_cast<char*>(bytes);
  const size_t from_head = head_.copy(destination, size, head_used_);
  head_used_ += from_head;
  return from_head + read_from_disk(destination + from_head, size - from_head);
}

std::string InputFile::kind() const {
  for (const Signature& signature : signatures) {
    if (has_signature(head_, signature.bytes)) {
      return signature.kind;
    }
  }
  return "";
}

void InputFile::require_kind(const std::string& expected) const {
  if (head_.empty()) {
    refuse(path_, "the file is empty");
  }
  if (kind().empty()) {
    refuse(path_, "this is not " + expected);
  }
  if (kind() != expected) {
    refuse(path_, "this is " + kind() + ", not " + expected + ". Renaming does not convert a file" +
                      (expected == png_kind ? conversion(path_, kind()) : ""));
  }
}

size_t InputFile::read_from_disk(char* bytes, size_t size) {
  const size_t count = std::fread(bytes, 1, size, file_.get());
  if (std::ferror(file_.get()) != 0) {
    refuse(path_, std::string("cannot be read: ") + std::strerror(errno));
  }
  return count;
}

}  // namespace common
