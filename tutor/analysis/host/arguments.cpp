// A launch's arguments, as the kernel sees them.
#include <cstring>

#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

template <typename Number>
std::string elements_text(std::uint64_t bits, size_t size) {
  std::vector<std::string> parts;
  for (size_t at = 0; at + sizeof(Number) <= std::min(size, sizeof(bits)); at += sizeof(Number)) {
    Number number = 0;
    std::memcpy(&number, reinterpret_cast<const char*>(&bits) + at, sizeof(number));
    parts.push_back(cat(+number));
  }
  return size == sizeof(Number) ? parts[0]
                                : cat("(", join(parts, ", "), size > sizeof(bits) ? ", ...)" : ")");
}

std::string memory_text(const Trace& trace, const Call& set) {
  const Call* made = trace.maker(set, field::value);
  if (set.get(field::pointer) == 0) {
    return cat(set.get(field::size), " bytes of local memory");
  }
  return made == nullptr       ? "a buffer"
         : made->makes_image() ? "an image of " + sizes_text(made->get(field::extent))
                               : cat("a buffer of ", count_of(made->get(field::size), "byte"));
}

}  // namespace

std::string value_text(const Parameter& parameter, std::uint64_t bits) {
  using Text = std::string (*)(std::uint64_t, size_t);
  static const std::map<std::string, Text> by_type = {
      {"float", elements_text<cl_float>}, {"double", elements_text<cl_double>},
      {"char", elements_text<cl_char>},   {"uchar", elements_text<cl_uchar>},
      {"short", elements_text<cl_short>}, {"ushort", elements_text<cl_ushort>},
      {"int", elements_text<cl_int>},     {"uint", elements_text<cl_uint>},
      {"long", elements_text<cl_long>},   {"ulong", elements_text<cl_ulong>}};
  const std::string& type = parameter.type;
  const auto known = by_type.find(type.substr(0, type.find_first_of("0123456789")));
  return known != by_type.end() && parameter.set != nullptr && !parameter.is_memory()
             ? known->second(bits, parameter.set->get(field::size))
             : "";
}

std::string arguments_text(const Trace& trace, const Call& launch) {
  std::vector<std::string> parts;
  for (const Parameter& parameter : trace.parameters(launch)) {
    const std::string value = parameter.set == nullptr ? ""
                              : parameter.is_memory()
                                  ? memory_text(trace, *parameter.set)
                                  : value_text(parameter, parameter.set->get(field::value));
    if (!value.empty()) {
      parts.push_back(cat(parameter.name, " = ", value));
    }
  }
  const Call* kernel = trace.maker(launch);
  return parts.empty() || kernel == nullptr ? ""
                                            : cat("The kernel ", kernel->get(field::name),
                                                  " ran as ", sizes_text(launch.get(field::global)),
                                                  " work-items, with ", join(parts, ", "), ".");
}

Findings find_unsuited_argument(const Trace& trace) {
  for (const Call& call : trace.calls) {
    const Call* made = call.function == "clSetKernelArg" && call.succeeded() &&
                               call.get(field::size) == sizeof(cl_mem)
                           ? trace.maker(call, field::value)
                           : nullptr;
    const Parameter parameter =
        made != nullptr && made->has(field::flags) ? trace.parameter(call) : Parameter();
    const bool takes_image = starts_with(parameter.type, "image");
    if (parameter.is_memory() && takes_image != made->makes_image()) {
      return {{Kind::api_error, Cause::argument_value, call.where,
               cat("clSetKernelArg is given ", takes_image ? "a buffer" : "an image", " for ",
                   parameter.title(), ". This driver lets that pass, but the two are not alike.")}};
    }
  }
  return {};
}

}  // namespace tutor
