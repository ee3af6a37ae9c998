// What Oclgrind saw in a run, and the text of the kernels that ran, say about those kernels.
#pragma once

#include "tutor/running/record.hpp"

namespace tutor {

// The sizes of a run's input and output, in elements. Where they are unknown, findings say less.
struct Extents {
  struct Extent {
    std::uint64_t width = 0, height = 0;
    std::uint64_t elements() const { return width * height; }
  } input, output;
};

// One finding for each cause, at the kernel's line.
Findings find_kernel_faults(const Record& simulated, const Extents& extents = {});
struct SkipReason {
  std::string text;
  bool is_own = false;  // The program's doing, not the machine's or Oclgrind's.
  Location where;
};

// Why Oclgrind did not see all of the run's kernels, if it did not.
std::optional<SkipReason> find_skip_reason(const Record& simulated);

// That launch of that kernel, from 0, or else the last of any. Null if there is none.
const Call* launch_of(const Trace& trace, const std::string& kernel_name, size_t turn = 0);

// "7" or "(3, 1)", by the launch's dimensions.
std::string item_text(const Call* launch, const std::array<std::uint64_t, 3>& id);

// All that the calls can tell, where no simulator has seen what the kernels do.
bool passes_an_image(const Trace& trace);
bool may_use_local_memory(const Trace& trace);

}  // namespace tutor
