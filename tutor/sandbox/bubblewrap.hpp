// The file system that a program sees inside bubblewrap.
#pragma once

#include "tutor/sandbox/sandbox.hpp"

namespace tutor {

// "bwrap ... --", for the command's own words to follow. Only its folder and `home` are writable.
// With `may_change_user`, which is for root, those words must start by giving that right up.
std::vector<std::string> bubblewrap_words(const SandboxPolicy& policy, const Command& command,
                                          const fs::path& home, bool may_change_user);

// The device files of NVIDIA's, AMD's, Intel's and WSL's drivers that this machine has.
std::vector<fs::path> gpu_nodes();

}  // namespace tutor
