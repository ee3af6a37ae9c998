// What the build left beside this executable, in ../lib/cltutor.
#pragma once

#include <string>
#include <vector>

#include "tutor/base/files.hpp"

namespace tutor {

struct Installation {
  // Holds common/'s headers and library and the recorder, and nothing that a student may not see.
  fs::path library_dir;
  fs::path course_root;
  bool is_installed = false;  // As opposed to run from its build folder.
  std::string version;
  std::string compiler;
  std::vector<std::string> compiler_arguments;  // They come before all others.
  std::vector<std::string> check_flags;         // For the programs that are judged.
  std::vector<std::string> compile_flags, link_flags;
  std::vector<std::string> recorder_flags;  // Empty where the linker cannot wrap calls.
  std::vector<std::string> opencv_flags;    // Empty without OpenCV.
  std::string stamp;                        // Changes with any of this, or what it names.
};

const Installation& installation();
// As its user types it: "./cltutor", or "cltutor" once installed.
std::string own_command();

// For compiled programs: ~/.cache/cltutor, or empty if that cannot be written.
fs::path user_cache_dir();

// The one on the PATH, else the one in user_oclgrind_dir(). Empty if there is none.
fs::path find_oclgrind();
// Where scripts/oclgrind.sh puts the copy of a user who is not root. Empty if there is none.
fs::path user_oclgrind_dir();

}  // namespace tutor
