#include <cctype>
#include <set>

#include "tutor/analysis/host/host.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

// The first number such as 0.5 or 1e3 that has no suffix. `code` has no comments.
std::pair<std::string, size_t> first_double_literal(const std::string& code) {
  const auto is_word = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
  };
  for (size_t start = 0; start < code.size(); ++start) {
    size_t end = start;
    while (end < code.size() &&
           (is_word(code[end]) || (end > start && contains("+-", code.substr(end, 1)) &&
                                   contains("eE", code.substr(end - 1, 1)) &&
                                   !std::isalpha(static_cast<unsigned char>(code[start]))))) {
      ++end;
    }
    const std::string token = code.substr(start, end - start);
    if (token.find_first_not_of("0123456789.eE+-") == std::string::npos &&
        token.find_first_of(".eE") != std::string::npos && token.find_first_of("0123456789") < 2 &&
        std::isalpha(static_cast<unsigned char>(token[0])) == 0) {
      return {token, start};
    }
    start = end;
  }
  return {"", 0};
}

// The values of the macros among a build's options.
std::string definitions_in(const std::string& options) {
  std::string values;
  for (const std::string& word : split(replace_all(on_one_line(options), "-D ", "-D"), ' ')) {
    values += starts_with(word, "-D") ? between(word + " ", "=", " ") + " " : "";
  }
  return values;
}

Findings double_literals(const Record& run) {
  const Trace& trace = run.trace;
  for (const Call& build : trace.calls) {
    if (build.function != "clBuildProgram" ||
        contains(build.get(field::options), "-cl-single-precision-constant")) {
      continue;
    }
    const std::string source = trace.source_of(build);
    if (contains(source, "cl_khr_fp64")) {  // It means to use them.
      continue;
    }
    const auto [in_source, offset] = first_double_literal(code_only(source));
    const std::string literal =
        !in_source.empty() ? in_source
                           : first_double_literal(definitions_in(build.get(field::options))).first;
    if (!literal.empty()) {
      return {
          {Kind::not_portable, Cause::double_literal,
           in_source.empty() ? build.where
                             : locate_kernel_line(run.sources, source, "", line_at(source, offset)),
           cat(literal, " is a double, which many devices lack and most GPUs are slow at. Write ",
               literal, "f.")}};
    }
  }
  return {};
}

bool is_optional_format(const Call& call) {
  const std::set<std::uint64_t> required_types = {
      CL_UNORM_INT8,    CL_UNORM_INT16,    CL_SIGNED_INT8,    CL_SIGNED_INT16, CL_SIGNED_INT32,
      CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_HALF_FLOAT,   CL_FLOAT};
  const bool required =
      (call.get(field::order) == CL_RGBA &&
       required_types.count(call.get(field::channel_type)) > 0) ||
      (call.get(field::order) == CL_BGRA && call.get(field::channel_type) == CL_UNORM_INT8);
  return call.makes_image() && call.succeeded() && !required;
}

}  // namespace

Findings find_portability_problems(const Record& run) {
  Findings findings = double_literals(run);
  if (const Call* image = run.trace.first(is_optional_format)) {
    findings.push_back(
        {Kind::not_portable, Cause::optional_image_format, image->where,
         "OpenCL 1.2 does not require this image format. Every device with images has CL_RGBA."});
  }
  if (const Call* transfer =
          run.trace.first([](const Call& call) { return call.has(field::needless_slice_pitch); })) {
    findings.push_back({Kind::not_portable, Cause::needless_slice_pitch, transfer->where,
                        "This image has no slices, so OpenCL requires a slice pitch of 0. This "
                        "driver lets another pass."});
  }
  const Call* shared = run.trace.first(
      [](const Call& call) { return (call.get(field::flags) & CL_MEM_USE_HOST_PTR) != 0; });
  if (shared != nullptr && !run.trace.any([](const Call& call) { return call.is_download(); })) {
    findings.push_back({Kind::not_portable, Cause::host_pointer_not_mapped, shared->where,
                        "The result is taken from a CL_MEM_USE_HOST_PTR buffer's memory without a "
                        "map or a read. A GPU works on a copy."});
  }
  return findings;
}

}  // namespace tutor
