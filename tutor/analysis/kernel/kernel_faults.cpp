#include <algorithm>
#include <set>

#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/kernel/fault.hpp"
#include "tutor/analysis/kernel/kernel.hpp"

namespace tutor {
namespace {

using Found = std::optional<Finding>;
using Type = KernelError::Type;
using Space = KernelError::Space;

// Unoptimised, `output[i].x = v` loads the vector before it stores it. The student wrote no read.
bool is_component_store(const Fault& fault) {
  const std::string line = fault.line();
  const std::string rest = line.substr(std::min<size_t>(fault.access().column - 1, line.size()));
  // Inside a macro, all that is known is its name and that a vector is loaded.
  const bool is_macro = contains(fault.source, "define " + rest.substr(0, rest.find('(')) + "(");
  return starts_with(rest, "=") || (is_macro && fault.access().loads_vector);
}

Found classify(const Fault& fault) {
  const Type type = fault.error.type;
  const bool writes = fault.error.writes;
  if (type == Type::against_flags && (writes || !is_component_store(fault))) {
    return Finding{Kind::memory_flags,
                   writes ? Cause::writes_read_only : Cause::reads_write_only,
                   {},
                   writes ? "The kernel writes to memory that was created CL_MEM_READ_ONLY."
                          : "The kernel reads memory that was created CL_MEM_WRITE_ONLY.",
                   {"The flags say what the kernel may do, not the host: an input is READ_ONLY, an "
                    "output WRITE_ONLY. Check the arguments' order too."}};
  }
  if (type == Type::still_mapped) {
    return Finding{
        Kind::memory_flags,
        Cause::still_mapped,
        {},
        "The kernel uses a buffer that the host still has mapped. Unmap it before the launch."};
  }
  if (type == Type::divergence) {
    const std::string& reached = fault.error.reached;
    return Finding{Kind::barrier_divergence,
                   reached.empty() ? Cause::skipped_barrier : Cause::unknown,
                   {},
                   reached.empty()
                       ? "Some work-items of a group skip this barrier, and wait at another."
                       : cat("Only ", reached, " of a group reach this barrier."),
                   {"All of a group must reach the same barrier, or none. Do not return early or "
                    "branch around it; guard the loads and stores instead."}};
  }
  if (type == Type::wrong_image_function) {
    return Finding{Kind::image_misuse,
                   Cause::wrong_image_function,
                   {},
                   "This function does not suit the image's data type.",
                   {"UNORM and float images take read_imagef and write_imagef. UNSIGNED_INT ones "
                    "take read_imageui and write_imageui."}};
  }
  if (type == Type::race || type == Type::bad_address) {
    const bool is_global = fault.error.space == Space::global;
    const bool is_padded = is_global && fault.run.trace.pads_data();
    for (const Access& by : fault.error.accesses) {
      if (is_global && !is_padded && fault.is_spare(by)) {
        return missing_guard(fault, by);
      }
    }
    Finding finding = type == Type::race ? explain_race(fault) : bad_address(fault);
    if (is_padded && fault.error.is_plain_global_store()) {
      finding.details = {
          "The data is padded, so no guard is missing: the index itself is wrong. If it comes from "
          "counts or ranks, check those, and the data that they count."};
    }
    return finding;
  }
  if (type == Type::array_index) {
    return Finding{
        Kind::out_of_bounds,
        Cause::array_index,
        {},
        cat("In work-item ", fault.item(fault.access()), ": ", fault.error.heading, ".")};
  }
  if (type == Type::misaligned) {
    return Finding{Kind::out_of_bounds,
                   Cause::misaligned,
                   {},
                   "This pointer is not aligned to the size of its type, which a GPU refuses. "
                   "vload and vstore need no alignment."};
  }
  return std::nullopt;
}

// Of two barriers, it is the earlier that some have skipped. In a race with an atomic or a group's
// copy, it is the plain access that is out of place.
KernelError with_culprit_first(KernelError error) {
  Access& first = error.accesses.front();
  Access& last = error.accesses.back();
  if ((error.type == Type::divergence && last.line != 0 && last.line < first.line) ||
      (error.type == Type::race && (first.is_atomic || first.is_group_copy))) {
    std::swap(first, last);
  }
  return error;
}

}  // namespace

const Call* launch_of(const Trace& trace, const std::string& kernel_name, size_t turn) {
  const Call* launch = trace.first([&](const Call& call) {
    return call.is_launch() && trace.kernel_name(call) == kernel_name && turn-- == 0;
  });
  return launch != nullptr ? launch : trace.last_launch();
}

std::string item_text(const Call* launch, const std::array<std::uint64_t, 3>& id) {
  const std::uint64_t dimensions = launch != nullptr ? launch->get(field::dimensions) : 0;
  return dimensions > 2 || id[2] != 0   ? cat("(", id[0], ", ", id[1], ", ", id[2], ")")
         : dimensions > 1 || id[1] != 0 ? cat("(", id[0], ", ", id[1], ")")
                                        : cat(id[0]);
}

Findings find_kernel_faults(const Record& simulated, const Extents& extents) {
  constexpr size_t most_findings = 6;
  Findings findings = find_reported_faults(simulated);
  // A wrong fence is the cause of whatever races there are.
  const bool races_are_explained =
      std::any_of(findings.begin(), findings.end(),
                  [](const Finding& any) { return any.cause == Cause::wrong_fence; });
  std::set<std::pair<Kind, Cause>> causes;
  std::set<std::pair<int, int>> racing_lines;
  for (const KernelError& reported : simulated.errors) {
    const KernelError error = with_culprit_first(reported);
    if (findings.size() >= most_findings ||
        (error.type == Type::race && (races_are_explained || is_compare_and_swap_loop(error)))) {
      continue;
    }
    // Without a recorder the launch is unknown, and the findings say less.
    const Call unknown;
    const size_t turn = turn_of(simulated, error.kernel, error.launch);
    const Call* launch = launch_of(simulated.trace, error.kernel, turn);
    const Access& access = error.accesses.front();
    const SourceFile* included = simulated.sources.find(access.file);
    const std::string source =
        included != nullptr ? included->text : kernel_source(simulated, error.kernel);
    Found finding = classify({error, simulated, launch != nullptr ? *launch : unknown,
                              extents.input, extents.output, source});
    // An atomic both reads and writes, so its one race is reported in two ways.
    const bool is_told = error.accesses.back().is_atomic &&
                         !racing_lines.emplace(access.line, error.accesses.back().line).second;
    if (finding && !is_told && causes.emplace(finding->kind, finding->cause).second) {
      finding->where = locate(simulated, error.kernel, access);
      finding->culprit = WorkItem{error.kernel, turn, access.global_id};
      findings.push_back(std::move(*finding));
    }
  }
  return findings;
}

}  // namespace tutor
