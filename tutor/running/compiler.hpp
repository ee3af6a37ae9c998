// Compiles and links a host program.
#pragma once

#include "tutor/course/sources.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

struct Compiled {
  fs::path executable;  // Empty if it failed.
  ProcessResult compiler;
};

// With the recorder linked in, where this system has one. `folder` is for the compiler to work in.
Compiled compile_for_check(const Exercise& exercise, const Sources& sources, const fs::path& folder,
                           const Settings& settings);

// As CMake would build it: optimised, with warnings, and knowing where its kernel and samples are.
Compiled compile_to_run(const fs::path& host, const fs::path& kernel_dir,
                        const fs::path& sample_dir, bool with_opencv, const fs::path& folder);

}  // namespace tutor
