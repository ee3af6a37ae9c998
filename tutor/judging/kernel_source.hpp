// The text that a program gave to the driver, and the way back from it to the student's files.
#pragma once

#include "tutor/course/sources.hpp"
#include "tutor/judging/report.hpp"
#include "tutor/running/trace.hpp"

namespace tutor {

// Where line `number` of `source` stands: in NAME.cl, a header, or a string in the host program.
Location locate_kernel_line(const Sources& sources, const std::string& source, int number);

// The same for a place as a compiler names it: `file` is a header's path, or a made-up name.
Location locate_kernel_line(const Sources& sources, const std::string& source,
                            const std::string& file, int number);

// The first line of the kernel that ran last; failing that, the kernel's file.
Location locate_kernel(const Sources& sources, const Trace& trace);

// With comments and string literals blanked out. Lines and columns stay where they were.
std::string code_only(const std::string& source);

// The line of the first `part` in the text, or 0.
int line_of(const std::string& text, const std::string& part);
// Empty if there is no such line.
std::string line_text(const std::string& text, int number);

}  // namespace tutor
