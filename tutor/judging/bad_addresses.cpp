#include "tutor/judging/bad_addresses.hpp"

#include <cstdlib>

namespace tutor {
namespace {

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

}  // namespace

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

}  // namespace tutor
