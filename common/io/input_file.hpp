// A file that is read from its start, so that a header can be judged before the rest is touched.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

namespace common {

class InputFile {
 public:
  // Fails, with the cause, for a file that is missing, unreadable or a folder.
  explicit InputFile(const std::string& path);

  // Returns how many bytes there were, which is less than `size` only at the end of the file.
  size_t read(void* bytes, size_t size);

  // What the first bytes say this is, such as "a JPEG picture". Empty if they say nothing.
  std::string kind() const;
  // Fails unless kind() is `expected`, saying what the file is instead.
  void require_kind(const std::string& expected) const;

 private:
  size_t read_from_disk(char* bytes, size_t size);

  std::string path_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string head_;  // Kept, and not read again, because a pipe cannot be rewound.
  size_t head_used_ = 0;
};

inline constexpr const char* png_kind = "a PNG picture";
inline constexpr const char* npy_kind = "a NumPy array";

}  // namespace common
