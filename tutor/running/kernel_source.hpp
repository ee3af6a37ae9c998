// The text that a program gave to the driver, and the way back from it to the student's files.
#pragma once

#include "tutor/report/report.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

// Where line `number` of `source` stands: in a kernel's file, a header, or a string in the host
// program. `file` is as a compiler names it: an included file's path, or a made-up name.
Location locate_kernel_line(const Sources& sources, const std::string& source,
                            const std::string& file, int number, int column = 0);

// With comments and string literals blanked out. Lines and columns stay where they were.
std::string code_only(const std::string& source);

// The line of the character at this position; 0 for npos.
int line_at(const std::string& text, size_t at);
// Empty if there is no such line.
std::string line_text(const std::string& text, int number);

}  // namespace tutor
