#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/fault.hpp"

namespace tutor {
namespace {

// A cause and its advice, if there is one.
std::pair<Cause, std::string> why_past_end(const Fault& fault,
                                           const std::vector<std::string>& buffer_sizes) {
  const auto has_buffer_of = [&](int bytes_each, Extents::Extent extent) {
    return std::count(buffer_sizes.begin(), buffer_sizes.end(),
                      cat(bytes_each * extent.elements())) > 0;
  };
  if (has_buffer_of(1, fault.input) || has_buffer_of(1, fault.output)) {
    return {Cause::size_in_elements,
            "That is one byte for each element. The size of a buffer counts bytes."};
  }
  if (has_buffer_of(3, fault.input) &&
      contains(replace_all(code_only(fault.source), " ", ""), "char3*")) {
    return {Cause::three_component_pointer,
            "A uchar3 takes up 4 bytes, but these pixels take 3. Use a uchar pointer, with vload3 "
            "and vstore3."};
  }
  const std::string line = replace_all(fault.line(), " ", "");
  for (const char* width : {"2", "3", "4", "8", "16"}) {
    const std::string offset = between(line, cat("vload", width, "("), ",");
    if (starts_with(offset, cat(width, "*")) || ends_with(offset, cat("*", width))) {
      return {Cause::vector_offset,
              cat("vload", width, " and vstore", width, " multiply their offset by ", width,
                  " themselves: it counts vectors.")};
    }
  }
  const std::uint64_t elements = fault.output.elements();
  const std::vector<std::uint64_t> range = fault.launch.get(field::global);
  if (range.size() == 1 && elements != 0 && fault.access().global_id[0] == elements) {
    return {Cause::range_too_large,
            cat("The range is ", range[0], " work-items, for ", count_of(elements, "element"),
                ". It counts work-items, not bytes, and any spare ones need a guard.")};
  }
  return {};
}

}  // namespace

Finding missing_guard(const Fault& fault, const Access& by) {
  return {Kind::out_of_bounds,
          Cause::missing_guard,
          {},
          cat("Work-item ", fault.item(by), " has nothing to work on, yet it touches memory here."),
          {cat("The range of ", sizes_text(fault.launch.get(field::global)),
               " is rounded up to whole work-groups, so it has spare items. ",
               contains(code_only(fault.source), "barrier")
                   ? "They must reach each barrier, so put an if around this access."
                   : "Compare each id with the real size first, and return if it is >= that.")}};
}

Finding bad_address(const Fault& fault) {
  const KernelError& error = fault.error;
  const std::string verb = error.writes ? "writes" : "reads";
  const std::string who = cat("Work-item ", fault.item(fault.access()), " ", verb, " ");
  if (error.space != KernelError::Space::global) {
    const bool is_local = error.space == KernelError::Space::local;
    return {Kind::out_of_bounds,
            is_local ? Cause::local_array : Cause::private_array,
            {},
            cat(who, "outside an array in ", is_local ? "local" : "private", " memory.")};
  }
  std::vector<std::string> sizes;
  for (const Call& call : fault.run.trace.calls) {
    if (call.function == "clCreateBuffer") {
      sizes.push_back(cat(call.get(field::size)));
    }
  }

  const std::int64_t offset = error.offset;
  Finding finding = {Kind::out_of_bounds,
                     offset < 0 ? Cause::before_start : Cause::past_end,
                     {},
                     cat(who, error.bytes, " bytes at offset ", offset, ", ",
                         offset < 0 ? "before the start" : "past the end", " of a buffer.")};
  if (!fault.run.replayed_source.empty()) {
    finding.details = {arguments_text(fault.run.trace, fault.launch)};
  } else if (!sizes.empty() && sizes.size() <= 8) {
    finding.details = {
        cat("The sizes of the program's buffers, in bytes: ", join(sizes, ", "), ".")};
  }
  if (const auto [cause, advice] = why_past_end(fault, sizes);
      offset >= 0 && cause != Cause::unknown) {
    finding.cause = cause;
    finding.details.push_back(advice);
  }
  return finding;
}

}  // namespace tutor
