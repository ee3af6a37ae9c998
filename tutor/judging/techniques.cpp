#include "tutor/judging/techniques.hpp"

#include "tutor/base/text.hpp"
#include "tutor/judging/kernel_source.hpp"

namespace tutor {
namespace {

bool launched_code_has(const Trace& trace, const std::string& word) {
  return trace.first([&](const Call& call) {
    return call.is_launch() && contains(code_only(trace.source_of(call)), word);
  }) != nullptr;
}

bool passes_an_image(const Trace& trace) {
  return trace.first([&](const Call& call) {
    const Call* value = call.function == "clSetKernelArg" ? trace.maker(call, "value") : nullptr;
    return value != nullptr && value->makes_image() && trace.first([&](const Call& launch) {
      return launch.is_launch() && launch.number("object") == call.number("object");
    }) != nullptr;
  }) != nullptr;
}

bool uses_local_memory(const Trace& trace) {
  // Not every driver counts a kernel's own __local arrays: PoCL 5 reports none.
  if (launched_code_has(trace, "local ") && launched_code_has(trace, "barrier")) {
    return true;
  }
  constexpr std::uint64_t drivers_own_bytes = 16;  // Some report a few for a kernel that has none.
  return trace.first([](const Call& call) {
    const bool is_local_argument = call.function == "clSetKernelArg" &&
                                   call.number("pointer") == 0 &&
                                   call.number("size") > drivers_own_bytes;
    return is_local_argument || call.number("local_bytes") > drivers_own_bytes;
  }) != nullptr;
}

}  // namespace

Findings find_missing_technique(const Program& program, const Exercise& exercise,
                                const Trace& trace) {
  const Location kernel = locate_kernel(program.sources(), trace);
  if (exercise.has("images") && !passes_an_image(trace)) {
    return {{Kind::technique_missing,
             "no_images",
             kernel,
             "This exercise is about image objects, but no kernel is given one.",
             {"Make them with clCreateImage, and use read_image and write_image in the kernel."}}};
  }
  if (exercise.has("local_memory") && !uses_local_memory(trace)) {
    return {{Kind::technique_missing,
             "no_local_memory",
             kernel,
             "This exercise is about local memory, but no kernel uses any.",
             {"Let each work-group gather its part in a __local array first."}}};
  }
  return {};
}

Findings find_sampler_misuse(const Program& program, const Trace& trace) {
  if (!launched_code_has(trace, "read_imageui") || launched_code_has(trace, "read_imagef")) {
    return {};
  }
  const bool linear_from_host = trace.first([&](const Call& call) {
    const Call* value = call.function == "clSetKernelArg" ? trace.maker(call, "value") : nullptr;
    return value != nullptr && value->number("filter") == CL_FILTER_LINEAR;
  }) != nullptr;
  const bool linear_in_kernel = launched_code_has(trace, "CLK_FILTER_LINEAR") &&
                                !launched_code_has(trace, "CLK_FILTER_NEAREST");
  if (!linear_from_host && !linear_in_kernel) {
    return {};
  }
  const std::string source = trace.source_of(*trace.last_launch());
  return {
      {Kind::image_misuse,
       "linear_integer_read",
       locate_kernel_line(program.sources(), source, line_of(code_only(source), "read_imageui")),
       "read_imageui is used with a linear sampler, and OpenCL leaves the result undefined.",
       {"Use a nearest sampler, or a CL_UNORM_INT8 image and read_imagef."}}};
}

}  // namespace tutor
