#include <algorithm>
#include <set>

#include "tutor/analysis/kernel/fault.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/analysis/kernel/sightings.hpp"

namespace tutor {
namespace {

using Found = std::optional<Finding>;
using Type = OclgrindEvent::Type;
using Space = OclgrindEvent::Space;

// Whether the kernel rounds a position to a whole number.
bool rounds_a_position(const Fault& fault) {
  const std::string code = code_only(fault.source);
  return contains(code, "round(") || contains(code, "rint(") || contains(code, "floor(") ||
         contains(code, "convert_int2") || contains(code, "(int)");
}

// Two work-items of a 2-D range that want one place tell by their ids what went wrong.
Found collision(const Fault& fault, const std::string& items) {
  const auto [first, second] =
      std::minmax(fault.event.accesses.front().global_id, fault.event.accesses.back().global_id);
  const std::uint64_t columns = second[0] - first[0];
  const std::string line = fault.line();
  if (fault.launch.get(field::dimensions) != 2 || contains(line, "+=") || contains(line, "++")) {
    return std::nullopt;
  }
  if (columns >= 3 && first[1] == second[1] + 1) {
    return Finding{Kind::data_race,
                   Cause::rows_overlap,
                   {},
                   cat(items,
                       " use the same place, so one row runs into the next: the step between rows "
                       "is too small."),
                   {"A step counts what its pointer points to: bytes for a uchar pointer. It is at "
                    "least a whole row."}};
  }
  if (fault.event.writes && columns <= 1 && rounds_a_position(fault)) {
    return Finding{Kind::data_race,
                   Cause::scatter,
                   {},
                   cat(items,
                       " write to the same place, and other places get nothing: the kernel "
                       "scatters its input."),
                   {"Gather instead: give each work-item one element of the output, and let it "
                    "work out where that comes from."}};
  }
  return std::nullopt;
}

Finding race(const Fault& fault) {
  const Access& other = fault.event.accesses.back();
  const std::string items =
      cat("Work-items ", fault.item(fault.access()), " and ", fault.item(other));
  const std::string elsewhere =
      other.line != fault.access().line
          ? cat(" The other access is in line ", other.line, " of the kernel's source.")
          : "";
  if (fault.event.space == Space::local) {
    return {
        Kind::data_race,
        Cause::missing_barrier,
        {},
        cat(items,
            " use the same local memory, and one of them writes it, with no barrier in between.",
            elsewhere),
        {"Put barrier(CLK_LOCAL_MEM_FENCE) between writing and reading. To update one value "
         "together, use an atomic."}};
  }
  if (const Found explained = collision(fault, items)) {
    return *explained;
  }
  if (fault.event.writes) {
    return {Kind::data_race,
            Cause::same_destination,
            {},
            cat(items, " write to the same place.", elsewhere),
            {"Work-items run in no fixed order. Give each its own place, or use an atomic."}};
  }
  return {Kind::data_race,
          Cause::read_while_written,
          {},
          cat(items, " use the same place: one reads it, and the other writes it.", elsewhere),
          {"Work-items run in no fixed order, so the read may see either value. Read from one "
           "buffer and write to another, or use an atomic."}};
}

// Unoptimised, `output[i].x = v` loads the vector before it stores it. The student wrote no read.
bool is_component_store(const Fault& fault) {
  const std::string line = fault.line();
  const std::string rest = line.substr(std::min<size_t>(fault.access().column - 1, line.size()));
  // Inside a macro, all that is known is its name and that a vector is loaded.
  const bool is_macro = contains(fault.source, "define " + rest.substr(0, rest.find('(')) + "(");
  return starts_with(rest, "=") || (is_macro && fault.access().loads_vector);
}

Found classify(const Fault& fault) {
  const Type type = fault.event.type;
  const bool writes = fault.event.writes;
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
    const std::string& reached = fault.event.reached;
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
    for (const Access& by : fault.event.accesses) {
      if (fault.is_spare(by) && fault.event.space == Space::global) {
        return missing_guard(fault, by);
      }
    }
    return type == Type::race ? race(fault) : bad_address(fault);
  }
  if (type == Type::array_index) {
    return Finding{
        Kind::out_of_bounds,
        Cause::array_index,
        {},
        cat("In work-item ", fault.item(fault.access()), ": ", fault.event.heading, ".")};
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

}  // namespace

const Call* launch_of(const Trace& trace, const std::string& kernel_name) {
  const Call* launch = trace.first([&](const Call& call) {
    const Call* kernel = call.is_launch() ? trace.maker(call) : nullptr;
    return kernel != nullptr && kernel->get(field::name) == kernel_name;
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
  Findings findings = find_sighted_faults(simulated);
  // A wrong fence is the cause of whatever races there are.
  const bool races_are_explained =
      std::any_of(findings.begin(), findings.end(),
                  [](const Finding& any) { return any.cause == Cause::wrong_fence; });
  std::set<std::pair<Kind, Cause>> causes;
  for (const OclgrindEvent& event : simulated.events) {
    if (findings.size() >= most_findings || (races_are_explained && event.type == Type::race)) {
      continue;
    }
    // Without a recorder the launch is unknown, and the findings say less.
    const Call unknown;
    const Call* launch = launch_of(simulated.trace, event.kernel);
    const Sources& sources = simulated.sources;
    // Of two barriers, it is the earlier that some have skipped.
    const Access& last = event.accesses.back();
    const bool is_earlier =
        event.type == Type::divergence && last.line != 0 && last.line < event.accesses.front().line;
    const Access& access = is_earlier ? last : event.accesses.front();
    const SourceFile* included = sources.find(access.file);
    const std::string source =
        included != nullptr ? included->text : kernel_source(simulated, event.kernel);
    Found finding = classify({event, simulated.trace, launch != nullptr ? *launch : unknown,
                              extents.input, extents.output, source});
    if (finding && causes.emplace(finding->kind, finding->cause).second) {
      finding->where = locate_kernel_line(sources, source, access.file, access.line, access.column);
      finding->culprit = WorkItem{event.kernel, 0, access.global_id};
      findings.push_back(std::move(*finding));
    }
  }
  return findings;
}

}  // namespace tutor
