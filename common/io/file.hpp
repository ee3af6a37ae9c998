// Whole files in and out. Like all of io/, failures are std::runtime_error("PATH: the cause").
#pragma once

#include <cstdio>
#include <functional>
#include <string>

namespace common {

// A text file as UTF-8 with LF line ends and no byte-order mark, however it was saved.
std::string read_text(const std::string& path);

// Lets `write` fill a new file, which replaces `path` only once all of it is written.
void write_file(const std::string& path, const std::function<void(std::FILE*)>& write);

}  // namespace common
