// A compiled program, and runs of it on cases.
#pragma once

#include <optional>

#include "tutor/judging/report.hpp"
#include "tutor/recorder/protocol.hpp"
#include "tutor/running/compiler.hpp"
#include "tutor/running/trace.hpp"

namespace tutor {

// A run at full speed, on data too large for a Grid.
struct TimedRun {
  size_t bytes;                                      // For the copy to compare with.
  std::function<void(const fs::path&)> write_input;  // In place of the case's first.
  std::function<Grid(const fs::path&)> read_output;
};

// The ways in which a run can be set up to show something. The defaults are an ordinary run.
struct Conditions {
  int poison = protocol::first_poison;
  bool blocking_reads = false;
  bool skip_launches = false;
  std::uint64_t failing_call = 0;  // The position of a call that reports an error.
  size_t swapped_argument = 0;     // A kernel argument that changes places with the one before it.
  size_t max_group = 0;
  int threads = 2;                // PoCL's. Few, as several runs go at once.
  bool simulated = false;         // Under Oclgrind.
  bool poison_variables = false;  // Under Oclgrind: a kernel's variables start as garbage.
  const std::atomic<bool>* cancelled = nullptr;
  std::optional<TimedRun> timed;
};

struct Run {
  ProcessResult process;
  Trace trace;
  std::optional<Grid> output;
  std::string output_problem;  // Why there is none, if the program claimed success.
  std::string simulator_log;

  bool gives(const Expected& expected) const { return output && expected.accepts(*output); }
};

class Program {
 public:
  // Compiles it. The arguments must outlive this object.
  Program(const Exercise& exercise, const Sources& sources, const Settings& settings);

  const Sources& sources() const { return sources_; }
  const Settings& settings() const { return settings_; }
  const Compiled& compiled() const { return compiled_; }

  // In a fresh folder that holds the kernel and the inputs. Safe from several threads at once.
  Run run(const Case& test, const Conditions& conditions = {}) const;

  // The innermost line of the student's own files that led to the call.
  Location locate(const Call& call) const;

 private:
  Command command_for(const Case& test, const Conditions& conditions, const fs::path& folder) const;

  const Sources& sources_;
  const Settings& settings_;
  TemporaryFolder scratch_;
  Compiled compiled_;
};

}  // namespace tutor
