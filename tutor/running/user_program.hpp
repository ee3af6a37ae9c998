// Any OpenCL program, which is no exercise: C or C++ sources, or a program that is built.
#pragma once

#include "tutor/running/compiler.hpp"
#include "tutor/running/model.hpp"

namespace tutor {

struct BuildFlags {
  std::vector<std::string> include_dirs, definitions, library_dirs, libraries;
  std::string standard = "gnu++17";
};

class UserProgram {
 public:
  // Builds the sources, objects and libraries among the files, or takes the one built program.
  // Headers and kernels may be among them. Throws common::UsageError if they make no program.
  // The settings must outlive this object. `recorded` links the recorder in, for `inspect`.
  UserProgram(const std::vector<fs::path>& files, const BuildFlags& flags, const Settings& settings,
              bool recorded = false);

  // The files that are known before it has run.
  Sources sources() const;

  const Compiled& compiled() const { return compiled_; }

  // In the working directory. Every file that it writes is put back afterwards.
  Record run(const std::vector<std::string>& arguments, Model model) const;

  // Runs it under the simulator and undoes that, then for real. The real run's stdout goes to the
  // descriptor `out`, and its stderr to ours.
  Inspection inspect(const std::vector<std::string>& arguments, int out) const;

 private:
  void build(const std::vector<fs::path>& files, const BuildFlags& flags, bool recorded);
  void add_headers(const fs::path& dependencies);
  Command command_for(const std::vector<std::string>& arguments, const fs::path& folder) const;

  const Settings& settings_;
  TemporaryFolder scratch_;
  std::string name_;
  std::vector<SourceFile> texts_;
  Compiled compiled_;
};

}  // namespace tutor
