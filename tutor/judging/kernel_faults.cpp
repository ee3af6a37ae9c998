#include "tutor/judging/kernel_faults.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "tutor/base/text.hpp"
#include "tutor/judging/kernel_source.hpp"
#include "tutor/judging/oclgrind_log.hpp"

namespace tutor {
namespace {

using Found = std::optional<Finding>;

// One event, with what is known of the launch that it happened in.
struct Fault {
  const OclgrindEvent& event;
  const Trace& trace;
  const Call& launch;
  const Grid& input;
  const Grid& output;
  const std::string& source;  // Of the file that holds the access.

  std::string line() const { return line_text(code_only(source), access().line); }
  const Access& access() const { return event.accesses.front(); }
  bool is(const std::string& heading) const { return contains(event.heading, heading); }

  std::string item(const Access& by) const {
    const auto& id = by.global_id;
    return launch.number("dimensions") < 2 ? cat(id[0]) : cat("(", id[0], ", ", id[1], ")");
  }

  // Whether the item exists only because the range was rounded up to whole work-groups.
  bool is_spare(const Access& by) const {
    const std::vector<std::uint64_t> range = launch.numbers("global");
    const std::vector<std::uint64_t> group = launch.numbers("local");
    const auto beyond = [&](size_t dimension, std::uint64_t size) {
      return dimension < std::min(range.size(), group.size()) && by.global_id[dimension] >= size &&
             range[dimension] < size + group[dimension];
    };
    if (range.size() > 1) {
      return beyond(0, output.width) || beyond(1, output.height);
    }
    const std::uint64_t pixels = static_cast<std::uint64_t>(output.width) * output.height;
    return beyond(0, pixels) || (!range.empty() && range[0] < pixels && beyond(0, output.width));
  }
};

const Call* launch_of(const Trace& trace, const std::string& kernel_name) {
  const Call* launch = trace.first([&](const Call& call) {
    const Call* kernel = call.is_launch() ? trace.maker(call) : nullptr;
    return kernel != nullptr && kernel->text("name") == kernel_name;
  });
  return launch != nullptr ? launch : trace.last_launch();
}

Finding missing_guard(const Fault& fault, const Access& by) {
  return {Kind::out_of_bounds,
          "missing_guard",
          {},
          cat("Work-item ", fault.item(by), " has nothing to work on, yet it touches memory here."),
          {cat("The range of ", sizes_text(fault.launch.numbers("global")),
               " is rounded up to whole work-groups, so it has spare items. ",
               contains(code_only(fault.source), "barrier")
                   ? "They must reach each barrier, so put an if around this access."
                   : "Compare each id with the real size first, and return if it is >= that.")}};
}

// A cause and its advice, or two empty strings.
std::pair<std::string, std::string> why_past_end(const Fault& fault,
                                                 const std::vector<std::string>& buffer_sizes) {
  const auto has_buffer_of = [&](int bytes_each, const Grid& grid) {
    return std::count(buffer_sizes.begin(), buffer_sizes.end(),
                      cat(bytes_each * grid.width * grid.height)) > 0;
  };
  if (has_buffer_of(1, fault.input) || has_buffer_of(1, fault.output)) {
    return {"size_in_elements",
            "That is one byte for each element. The size of a buffer counts bytes."};
  }
  if (has_buffer_of(3, fault.input) &&
      contains(replace_all(code_only(fault.source), " ", ""), "char3*")) {
    return {"three_component_pointer",
            "A uchar3 takes up 4 bytes, but these pixels take 3. Use a uchar pointer, with vload3 "
            "and vstore3."};
  }
  const std::string line = replace_all(fault.line(), " ", "");
  for (const char* width : {"2", "3", "4", "8", "16"}) {
    const std::string offset = between(line, cat("vload", width, "("), ",");
    if (starts_with(offset, cat(width, "*")) || ends_with(offset, cat("*", width))) {
      return {"vector_offset",
              cat("vload", width, " and vstore", width, " multiply their offset by ", width,
                  " themselves: it counts vectors.")};
    }
  }
  const std::uint64_t elements =
      static_cast<std::uint64_t>(fault.output.width) * fault.output.height;
  const std::vector<std::uint64_t> range = fault.launch.numbers("global");
  if (range.size() == 1 && fault.access().global_id[0] == elements) {
    return {"range_too_large",
            cat("The range is ", range[0], " work-items, for ", count_of(elements, "element"),
                ". It counts work-items, not bytes, and any spare ones need a guard.")};
  }
  return {};
}

Finding bad_address(const Fault& fault) {
  const std::string space = between(fault.event.heading, " at ", " memory");
  const std::string verb = fault.is("read") ? "reads" : "writes";
  const std::string who = cat("Work-item ", fault.item(fault.access()), " ", verb, " ");
  if (space == "private" || space == "local") {
    return {Kind::out_of_bounds,
            space + "_array",
            {},
            cat(who, "outside an array in ", space, " memory.")};
  }
  std::vector<std::string> sizes;
  for (const Call& call : fault.trace.calls) {
    if (call.function == "clCreateBuffer") {
      sizes.push_back(call.text("size"));
    }
  }

  // The top 16 bits of an address number the buffer, so a negative offset shows as a huge one.
  const std::uint64_t address =
      std::strtoull(between(fault.event.heading + "\n", "address ", "\n").c_str(), nullptr, 16);
  const auto offset = static_cast<std::int64_t>(address << 16) / (1 << 16);
  Finding finding = {
      Kind::out_of_bounds,
      offset < 0 ? "before_start" : "past_end",
      {},
      cat(who, between(fault.event.heading, "size ", " "), " bytes at offset ", offset, ", ",
          offset < 0 ? "before the start" : "past the end", " of a buffer.")};
  if (!sizes.empty() && sizes.size() <= 8) {
    finding.details = {
        cat("The sizes of the program's buffers, in bytes: ", join(sizes, ", "), ".")};
  }
  if (const auto [cause, advice] = why_past_end(fault, sizes); offset >= 0 && !cause.empty()) {
    finding.cause = cause;
    finding.details.push_back(advice);
  }
  return finding;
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
