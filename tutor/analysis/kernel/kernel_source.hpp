// The text that a program gave to the driver, and the way back from it to the student's files.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

// Where line `number` of `source` stands: in NAME.cl, a header, or a string in the host program.
Location locate_kernel_line(const Sources& sources, const std::string& source, int number);

// The same for a place as a compiler names it: `file` is a header's path, or a made-up name.
Location locate_kernel_line(const Sources& sources, const std::string& source,
                            const std::string& file, int number, int column = 0);

// With comments and string literals blanked out. Lines and columns stay where they were.
std::string code_only(const std::string& source);

// The line of the character at this position; 0 for npos.
int line_at(const std::string& text, size_t at);
// Empty if there is no such line.
std::string line_text(const std::string& text, int number);

}  // namespace tutor
