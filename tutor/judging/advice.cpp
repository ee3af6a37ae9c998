#include "tutor/judging/advice.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "tutor/base/text.hpp"
#include "tutor/judging/blame.hpp"
#include "tutor/judging/kernel_source.hpp"

namespace tutor {
namespace {

// Nothing useful can be done about a failed release, and a failed search for devices is routine.
bool deserves_a_check(const Call& call) {
  return call.succeeded() && !call.is_release() && !call.is_question() &&
         call.function != "clGetDeviceIDs" && !starts_with(call.function, "clRetain");
}

bool goes_unnoticed(const Program& program, const Case& test, const Run& ordinary,
                    const Call& call) {
  Conditions conditions;
  conditions.failing_call = call.position;
  const Run run = program.run(test, conditions);
  const Call* failed = run.trace.first([&](const Call& same) {
    return same.position == call.position && same.function == call.function && same.failed();
  });
  if (failed == nullptr) {
    return false;
  }
  const auto lines = [](const ProcessResult& process) {
    const std::string printed = process.out + process.err;
    return std::count(printed.begin(), printed.end(), '\n');
  };
  if (run.process.succeeded()) {
    const bool took_another_way = run.trace.calls.size() != ordinary.trace.calls.size();
    return !took_another_way && lines(run.process) == lines(ordinary.process);
  }
  // A failed creation returns null, and the program has gone on to use that.
  return call.has("made") && run.trace.first([&](const Call& later) {
    return later.position > call.position && !later.succeeded() && !later.is_release() &&
           !later.is_question();
  }) != nullptr;
}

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

Findings double_literals(const Program& program, const Trace& trace) {
  for (const Call& build : trace.calls) {
    if (build.function != "clBuildProgram" ||
        contains(build.text("options"), "-cl-single-precision-constant")) {
      continue;
    }
    const std::string source = trace.source_of(build);
    const auto [literal, offset] = first_double_literal(code_only(source));
    if (!literal.empty()) {
      const auto line =
          1 + static_cast<int>(std::count(source.begin(), source.begin() + offset, '\n'));
      return {
          {Kind::not_portable, "double_literal",
           locate_kernel_line(program.sources(), source, line),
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
      (call.number("order") == CL_RGBA && required_types.count(call.number("type")) > 0) ||
      (call.number("order") == CL_BGRA && call.number("type") == CL_UNORM_INT8);
  return call.makes_image() && call.succeeded() && !required;
}

Findings small_groups(const Program& program, const Case& test) {
  Conditions tiny;
  tiny.max_group = 1;
  const Run run = program.run(test, tiny);
  if (run.gives(test.expect(test))) {
    return {};
  }
  const Call* refused = call_to_blame(run.trace);
  if (refused != nullptr && refused->is_launch()) {
    return {
        {Kind::not_portable, "fixed_group_size", program.locate(*refused),
         cat("Some devices refuse a work-group of ", sizes_text(refused->numbers("local")),
             "; OpenCL promises only 1 item. Ask the device, as common::fit_work_group does.")}};
  }
  return {{Kind::not_portable, "assumes_group_size", locate_kernel(program.sources(), run.trace),
           "The program fails on a device whose work-groups hold 1 item, which OpenCL allows."}};
}

}  // namespace

Findings find_unchecked_calls(const Program& program, const Case& test, const Run& run) {
  constexpr size_t most_tries = 32;
  std::vector<const Call*> calls;
  std::set<std::string> sites;
  for (const Call& call : run.trace.calls) {
    if (deserves_a_check(call) && calls.size() < most_tries &&
        sites.insert(call.text("stack")).second) {
      calls.push_back(&call);
    }
  }
  parallel_for(calls.size(), program.settings().jobs, [&](size_t i) {
    calls[i] = goes_unnoticed(program, test, run, *calls[i]) ? calls[i] : nullptr;
  });
  calls.erase(std::remove(calls.begin(), calls.end(), nullptr), calls.end());
  if (calls.empty()) {
    return {};
  }
  Finding finding = {
      Kind::unchecked_error, "status_ignored", program.locate(*calls[0]),
      cat("The status of this ", calls[0]->function,
          " is not checked: when the call is made to fail, the program carries on.")};
  std::vector<std::string> others(calls.size() - 1);
  std::transform(calls.begin() + 1, calls.end(), others.begin(), [&](const Call* call) {
    return cat(call->function, " in line ", program.locate(*call).line);
  });
  if (!others.empty()) {
    finding.details = {cat("The same goes for ", join(others, ", "), ".")};
  }
  return {finding};
}

Findings find_portability_problems(const Program& program, const Case& test, const Run& run) {
  Findings findings = double_literals(program, run.trace);
  if (const Call* image = run.trace.first(is_optional_format)) {
    findings.push_back(
        {Kind::not_portable, "optional_image_format", program.locate(*image),
         "OpenCL 1.2 does not require this image format. Every device with images has CL_RGBA."});
  }
  const Call* shared = run.trace.first(
      [](const Call& call) { return (call.number("flags") & CL_MEM_USE_HOST_PTR) != 0; });
  if (shared != nullptr &&
      run.trace.first([](const Call& call) { return call.is_download(); }) == nullptr) {
    findings.push_back({Kind::not_portable, "host_pointer_not_mapped", program.locate(*shared),
                        "The result is taken from a CL_MEM_USE_HOST_PTR buffer's memory without a "
                        "map or a read. A GPU works on a copy."});
  }
  append(findings, small_groups(program, test));
  return findings;
}

}  // namespace tutor
