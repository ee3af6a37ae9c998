// Compiles and links a host program.
#pragma once

#include "tutor/running/settings.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

struct Compiled {
  fs::path executable;  // Empty if it failed.
  ProcessResult compiler;
  std::string unknown_function;  // One that an exercise uses, and the recorder does not know.
};

// What a user may add to the compiler's options.
struct BuildFlags {
  std::vector<std::string> include_dirs, definitions, library_dirs, libraries;
  std::string standard = "gnu++17";
  std::string language;  // "c" or "c++" for every source. By default its ending decides.
};

// In each of these, `folder` is for the compiler to work in.

// With the recorder linked in, where this system has one.
Compiled compile_for_check(const Sources& sources, const fs::path& folder,
                           const Settings& settings);

// As CMake would build it: optimised, with warnings, and knowing where its kernel and samples are.
Compiled compile_to_run(const fs::path& host, const fs::path& kernel_dir,
                        const fs::path& sample_dir, bool with_opencv, const fs::path& folder);

// Builds the sources, objects and libraries among a user's files, or takes the one built program.
// Headers and kernels may be among them. Throws common::UsageError if they make no program.
// `sources` gets the text of each, and of the headers that they include.
Compiled compile_users_files(const std::vector<fs::path>& files, const BuildFlags& flags,
                             const fs::path& folder, const Settings& settings, Sources& sources);

}  // namespace tutor
