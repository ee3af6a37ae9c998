// Whole files in and out. Like all of io/, failures are std::runtime_error("PATH: the cause").
#pragma once

#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>

namespace common {

// A mistake on the command line. It ends the program with exit code 2, other failures with 1.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A text file as UTF-8 with LF line ends and no byte-order mark, however it was saved.
std::string read_text(const std::string& path);

// Lets `write` fill a new file, which replaces `path` only once all of it is written.
void write_file(const std::string& path, const std::function<void(std::FILE*)>& write);

// For a file that exists: renaming another over it would ignore its permissions.
void require_writable(const std::string& path);

// ".png" for "photos/Cat.PNG". Empty if the name has no ending.
std::string ending_of(const std::string& path);

// True for the likes of /dev/null and a pipe, which are written to and never replaced.
bool is_device(const std::string& path);

[[noreturn]] void refuse(const std::string& path, const std::string& cause);

}  // namespace common
