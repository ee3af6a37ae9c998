// What the C++ compiler and the driver's compiler had to say.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

struct Diagnostic {
  std::string file;
  int line = 0;
  std::string message;
  int column = 0;
};

// The first line of a log that has this severity, in the form of GCC and Clang or that of PoCL.
std::optional<Diagnostic> first_diagnostic(const std::string& log, const std::string& severity);

// The first lines of a log, each cut to a readable length.
std::string excerpt(const std::string& log);

// A sentence with the first warning from building the kernel; empty if there was none.
std::string kernel_warning(const Record& run);

Finding explain_compile_error(const Sources& sources, const ProcessResult& compiler);
// For a failed call on a program: whether that was made from only the start of the kernel's file.
std::optional<Finding> find_cut_source(const Record& run, const Call& failed);
// `build` is a failed clBuildProgram.
Findings explain_kernel_build_error(const Record& run, const Call& build);

}  // namespace tutor
