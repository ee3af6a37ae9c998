#include "tutor/judging/kernel_faults.hpp"

#include <algorithm>
#include <set>

#include "tutor/base/text.hpp"
#include "tutor/judging/bad_addresses.hpp"

namespace tutor {
namespace {

using Found = std::optional<Finding>;

const Call* launch_of(const Trace& trace, const std::string& kernel_name) {
  const Call* launch = trace.first([&](const Call& call) {
    const Call* kernel = call.is_launch() ? trace.maker(call) : nullptr;
    return kernel != nullptr && kernel->text("name") == kernel_name;
  });
  return launch != nullptr ? launch : trace.last_launch();
}

Finding race(const Fault& fault) {
  const Access& other = fault.event.accesses.back();
  const std::string items =
      cat("Work-items ", fault.item(fault.access()), " and ", fault.item(other));
  const std::string elsewhere =
      other.line != fault.access().line
          ? cat(" The other access is in line ", other.line, " of the kernel's source.")
          : "";
  if (fault.is("local memory")) {
    return {
        Kind::data_race,
        "missing_barrier",
        {},
        cat(items,
            " use the same local memory, and one of them writes it, with no barrier in between.",
            elsewhere),
        {"Put barrier(CLK_LOCAL_MEM_FENCE) between writing and reading. To update one value "
         "together, use an atomic."}};
  }
  if (fault.is("Write-write")) {
    return {Kind::data_race,
            "same_destination",
            {},
            cat(items, " write to the same place.", elsewhere),
            {"Work-items run in no fixed order. Give each its own place, or use an atomic."}};
  }
  return {Kind::data_race,
          "read_while_written",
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
  return starts_with(rest, "=") || (is_macro && contains(fault.access().instruction, "load <"));
}

Found classify(const Fault& fault) {
  const bool is_race = fault.is("data race");
  if (fault.is("to read-only") || (fault.is("from write-only") && !is_component_store(fault))) {
    const bool writes = fault.is("to read-only");
    return Finding{Kind::memory_flags,
                   writes ? "writes_read_only" : "reads_write_only",
                   {},
                   writes ? "The kernel writes to memory that was created CL_MEM_READ_ONLY."
                          : "The kernel reads memory that was created CL_MEM_WRITE_ONLY.",
                   {"The flags say what the kernel may do, not the host: an input is READ_ONLY, an "
                    "output WRITE_ONLY. Check the arguments' order too."}};
  }
  if (fault.is("mapped")) {
    return Finding{
        Kind::memory_flags,
        "still_mapped",
        {},
        "The kernel uses a buffer that the host still has mapped. Unmap it before the launch."};
  }
  if (fault.is("divergence")) {
    const std::string reached = between(fault.event.text, "Only ", " executed");
    return Finding{Kind::barrier_divergence,
                   "",
                   {},
                   reached.empty() ? "The work-items of a group wait at different barriers."
                                   : cat("Only ", reached, " of a group reach this barrier."),
                   {"All of a group must reach the same barrier, or none. Do not return early or "
                    "branch around it; guard the loads and stores instead."}};
  }
  if (fault.is("FATAL ERROR") && contains(fault.event.text, "image channel data type")) {
    return Finding{Kind::image_misuse,
                   "wrong_image_function",
                   {},
                   "This function does not suit the image's data type.",
                   {"UNORM and float images take read_imagef and write_imagef. UNSIGNED_INT ones "
                    "take read_imageui and write_imageui."}};
  }
  if (is_race || fault.is("Invalid read of") || fault.is("Invalid write of")) {
    for (const Access& by : fault.event.accesses) {
      if (fault.is_spare(by) && !fault.is("local memory") && !fault.is("private memory")) {
        return missing_guard(fault, by);
      }
    }
    return is_race ? race(fault) : bad_address(fault);
  }
  if (fault.is("exceeds static array size")) {
    return Finding{
        Kind::out_of_bounds,
        "array_index",
        {},
        cat("In work-item ", fault.item(fault.access()), ": ", fault.event.heading, ".")};
  }
  if (fault.is("not aligned") || fault.is("Unaligned")) {
    return Finding{Kind::out_of_bounds,
                   "misaligned",
                   {},
                   "This pointer is not aligned to the size of its type, which a GPU refuses. "
                   "vload and vstore need no alignment."};
  }
  return std::nullopt;
}

}  // namespace

Findings find_kernel_faults(const Program& program, const Case& test, const Run& simulated) {
  constexpr size_t most_findings = 6;
  const Grid output = test.expect(test).grid;
  Findings findings;
  std::set<std::pair<Kind, std::string>> causes;
  for (const OclgrindEvent& event : parse_oclgrind_log(simulated.simulator_log)) {
    // Without a recorder the launch is unknown, and the findings say less.
    const Call unknown;
    const Call* launch = launch_of(simulated.trace, event.kernel);
    const Sources& sources = program.sources();
    const Access& access = event.accesses.front();
    std::string source =
        launch != nullptr ? simulated.trace.source_of(*launch) : sources.kernel.text;
    for (const SourceFile& included : sources.all()) {
      source = fs::path(access.file).filename() == included.name ? included.text : source;
    }
    Found finding = classify({event, simulated.trace, launch != nullptr ? *launch : unknown,
                              test.input(), output, source});
    if (finding && findings.size() < most_findings &&
        causes.emplace(finding->kind, finding->cause).second) {
      finding->where = locate_kernel_line(sources, source, access.file, access.line);
      finding->case_name = test.name();
      findings.push_back(std::move(*finding));
    }
  }
  return findings;
}

}  // namespace tutor
