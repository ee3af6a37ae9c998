#include "tutor/analysis/kernel/events.hpp"

#include <algorithm>

#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

Finding fault_of(const event::MissingFence& fence) {
  return {Kind::data_race,
          Cause::wrong_fence,
          {},
          cat("Work-items share ", fence.is_local ? "local" : "global",
              " memory across this barrier, but its flags lack ",
              fence.is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE", "."),
          {"A barrier makes writes visible only in the memory that its flags name. Join two flags "
           "with |."}};
}

Finding fault_of(const event::SamplerMisuse& misuse) {
  return {Kind::image_misuse,
          misuse.blends_integers ? Cause::linear_integer_read : Cause::unsuited_sampler,
          {},
          misuse.clause + ", and OpenCL leaves the result undefined.",
          {"Integer coordinates need CLK_FILTER_NEAREST and CLK_NORMALIZED_COORDS_FALSE. Linear "
           "filtering needs read_imagef and float coordinates, and repeating needs normalised "
           "ones. A read outside the image needs an addressing mode."}};
}

Finding fault_of(const event::UndefinedArithmetic& step) {
  if (step.is_24_bit) {
    return {Kind::wrong_output,
            Cause::overflow,
            {},
            step.clause + ", which does not fit into 24 bits. The result differs between devices.",
            {"Multiply with * instead."}};
  }
  return {Kind::wrong_output,
          Cause::overflow,
          {},
          step.clause + " overflows an int here, before the result is widened to 64 bits.",
          {"Widen an operand first, as in (long)a * b."}};
}

template <class Event>
void add_faults(const Record& run, Findings& findings) {
  for (const Event* seen : run.all<Event>()) {
    Finding fault = fault_of(*seen);
    if (std::none_of(findings.begin(), findings.end(),
                     [&](const Finding& earlier) { return earlier.message == fault.message; })) {
      fault.where = locate(run, seen->site);
      findings.push_back(fault);
    }
  }
}

}  // namespace

std::string kernel_source(const Record& run, const std::string& kernel) {
  if (!run.replayed_source.empty()) {
    return run.replayed_source;
  }
  const Call* launch = launch_of(run.trace, kernel);
  return launch != nullptr ? run.trace.source_of(*launch) : run.sources.kernel.text;
}

Location locate(const Record& run, const simulator::Site& site) {
  return locate_kernel_line(run.sources, kernel_source(run, site.kernel), site.file, site.line,
                            site.column);
}

Location locate(const Record& run, const std::string& kernel, const Access& access) {
  return locate(run, {kernel, 0, access.file, access.line, access.column});
}

size_t turn_of(const Record& run, const std::string& kernel, std::uint64_t launch) {
  const std::vector<const event::LaunchEnd*> ends = run.all<event::LaunchEnd>();
  return std::count_if(ends.begin(), ends.end(), [&](const event::LaunchEnd* end) {
    return end->site.kernel == kernel && end->site.launch < launch;
  });
}

Findings find_reported_faults(const Record& run) {
  Findings findings;
  add_faults<event::MissingFence>(run, findings);
  add_faults<event::SamplerMisuse>(run, findings);
  add_faults<event::UndefinedArithmetic>(run, findings);
  return findings;
}

Finding explain_anomaly(const Record& run, const event::Anomaly& anomaly) {
  const std::string text = anomaly.text.substr(0, 200);
  const Location where = locate(run, anomaly.site);
  switch (anomaly.kind) {
    case event::Anomaly::Kind::unwritten_variable:
      return {Kind::wrong_output, Cause::uninitialised_variable, where,
              cat("The kernel uses ", text.empty() ? "a variable" : text,
                  " before giving it a value. OpenCL does not promise that it starts at 0.")};
    case event::Anomaly::Kind::unwritten_local:
      return {Kind::wrong_output, Cause::unwritten_local, where,
              "The kernel reads local memory here before anything has written it. It does not "
              "start at 0: it holds whatever the last work-group left."};
    case event::Anomaly::Kind::overflow:
      return {Kind::wrong_output, Cause::overflow, where,
              cat("A number overflows here: ", text,
                  ". Compute in a wider type, and narrow the result with a _sat conversion.")};
    case event::Anomaly::Kind::not_a_number:
      break;
  }
  return {Kind::wrong_output, Cause::not_a_number, where, cat("Here ", text, ".")};
}

std::vector<std::pair<int, int>> ranges_not_in(const std::set<int>& lines,
                                               const std::set<int>& usual) {
  std::vector<std::pair<int, int>> ranges;
  for (const int line : lines) {
    if (usual.count(line) != 0) {
      continue;
    }
    if (ranges.empty() || usual.lower_bound(ranges.back().second) != usual.lower_bound(line)) {
      ranges.emplace_back(line, line);
    }
    ranges.back().second = line;
  }
  return ranges;
}

double busiest_share(const Record& run) {
  double busiest = 0;
  double all = 0;
  for (const event::LaunchEnd* launch : run.all<event::LaunchEnd>()) {
    busiest += launch->busiest_accesses;
    all += launch->accesses;
  }
  return all == 0 ? 0 : busiest / all;
}

const std::string* contents_for(const Record& run, const event::Read& read) {
  const std::string* contents = nullptr;
  for (const event::Upload* upload : run.all<event::Upload>()) {
    if (upload->buffer == read.buffer && upload->launch <= read.site.launch) {
      contents = &upload->bytes;
    }
  }
  return contents;
}

}  // namespace tutor
