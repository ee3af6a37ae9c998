// Runs under the GPU model: Oclgrind, with the tutor's plugin counting what a GPU would do.
#pragma once

#include "tutor/running/record.hpp"
#include "tutor/running/settings.hpp"

namespace tutor {

// Kernels are optimised, as a GPU's compiler would, unless Oclgrind cannot run them then.
enum class Model { off, optimised, unoptimised };

// For a command that Oclgrind is to start: has the plugin preloaded, so that it sees the files that
// the program opens. Oclgrind must then be given the plugin's bare name.
void preload_plugin(Command& command);

// Makes the command run its program under the model, which writes into `folder`.
void put_under_model(Command& command, Model model, const Settings& settings,
                     const fs::path& folder);

// What it wrote there. The lines of the kernels are looked for in `files`.
Profile read_profile(const fs::path& folder, const std::vector<SourceFile>& files);

// Makes the run with optimised kernels, and again without if that is too much for Oclgrind.
Record run_modelled(const std::function<Record(Model)>& run);

}  // namespace tutor
