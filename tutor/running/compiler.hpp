// Compiles and links a host program.
#pragma once

#include "tutor/running/settings.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

struct Compiled {
  fs::path executable;  // Empty if it failed.
  ProcessResult compiler;
  std::string unknown_function;  // Of OpenCL: one that it uses, and the recorder does not know.
};

// The flag that defines a macro as a path's absolute form, in quotes.
std::string string_macro(const std::string& name, const fs::path& value);

// What a program is linked with to have its calls recorded. Empty where this system cannot.
std::vector<std::string> recorder_flags();

// Empty if the recorder knows every OpenCL function that the executable uses.
std::string find_unknown_function(const fs::path& executable);

// With the recorder linked in, where this system has one. `folder` is for the compiler to work in.
Compiled compile_for_check(const Sources& sources, const fs::path& folder,
                           const Settings& settings);

// As CMake would build it: optimised, with warnings, and knowing where its kernel and samples are.
Compiled compile_to_run(const fs::path& host, const fs::path& kernel_dir,
                        const fs::path& sample_dir, bool with_opencv, const fs::path& folder);

}  // namespace tutor
