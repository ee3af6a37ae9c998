// A compiled program, and runs of it.
#pragma once

#include <mutex>

#include "tutor/running/call_locator.hpp"
#include "tutor/running/compiler.hpp"
#include "tutor/running/record.hpp"
#include "tutor/running/simulator.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {

// The ways in which a run can be set up to show something. The defaults are an ordinary run.
struct Conditions {
  int poison = protocol::first_poison;
  bool blocking_reads = false;
  bool skip_launches = false;
  std::uint64_t failing_call = 0;  // The position of a call that reports an error.
  size_t max_group = 0;
  int threads = 2;                          // PoCL's. Few, as several runs go at once.
  std::optional<SimulatorSetup> simulated;  // Under Oclgrind.
  const std::atomic<bool>* cancelled = nullptr;
  size_t timed_bytes = 0;  // If not 0: at full speed, and timed against a copy that moves so many.
};

// In the simulator, with garbage in whatever memory the program has not filled.
Conditions without_luck();

// All but the host program, which may be the solution's, beside a student's kernel.
void write_kernels(const Sources& sources, const fs::path& folder);

// Has the recorder write its trace into `folder`, and show the program the chosen device alone.
void impose_device(Command& command, const Settings& settings, const fs::path& folder);

class Program {
 public:
  // Both compile it, and the settings must outlive this object. An exercise:
  Program(Sources sources, const Settings& settings);
  // With the other's settings, and its executable if the host program is the same. It must outlive
  // this one.
  Program(Sources sources, const Program& other);
  // A user's own files, as compile_users_files takes them. A Capture runs those.
  Program(const std::vector<fs::path>& files, const BuildFlags& flags, const Settings& settings);

  const Sources& sources() const { return sources_; }
  const Settings& settings() const { return settings_; }
  const Compiled& compiled() const { return compiled_; }

  // Both are safe from several threads at once. The caller puts any inputs into the folder, and
  // finds the outputs there.
  TemporaryFolder make_folder() const { return TemporaryFolder(scratch_.path()); }
  Record run(const std::vector<std::string>& arguments, const fs::path& folder,
             const Conditions& conditions = {}) const;

  // Puts the kernels into the folder, and returns what `run` would start there.
  Command prepare(const std::vector<std::string>& arguments, const fs::path& folder,
                  const Conditions& conditions) const;

 private:
  void compile();

  Sources sources_;
  const Settings& settings_;
  TemporaryFolder scratch_;
  Compiled compiled_;
  mutable CallLocator locator_;
};

}  // namespace tutor
