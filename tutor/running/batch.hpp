// Many variants of one exercise's program, each for one short run in the simulator.
#pragma once

#include <memory>

#include "tutor/running/program.hpp"

namespace tutor {

// It takes the recorder and the simulator's plugin.
bool can_run_batches(const Settings& settings);

class Batch {
 public:
  // A variant's place in the list, and the folder of its run.
  using Prepare = std::function<void(size_t, const fs::path&)>;
  using Collect = std::function<void(size_t, const fs::path&, Record)>;

  // The variants differ from the original, which must outlive this object, in their kernel or their
  // host program. Host programs are compiled as one, which takes little longer than any of them.
  Batch(const Program& original, std::vector<Sources> variants);

  // Runs those of the chosen that have compiled, one after another. Their calls get no lines.
  void run(const std::vector<size_t>& chosen, const std::vector<std::string>& arguments,
           const Conditions& conditions, const Prepare& prepare, const Collect& collect) const;

 private:
  void compile_hosts();

  const Program& original_;
  std::vector<Sources> variants_;
  std::vector<bool> compiles_;
  Settings uncached_;
  std::unique_ptr<Program> joined_;  // Null if all have the original's host program.
};

}  // namespace tutor
