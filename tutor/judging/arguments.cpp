#include "tutor/judging/arguments.hpp"

#include "tutor/base/text.hpp"

namespace tutor {

std::vector<std::string> parameters_of(const Trace& trace, const Call& call) {
  const Call* kernel = trace.maker(call);
  return kernel != nullptr ? split(kernel->text("parameters"), ';') : std::vector<std::string>();
}

std::string argument_name(const std::vector<std::string>& parameters, size_t index) {
  const std::string declared = index < parameters.size() ? trim(parameters[index]) : "";
  return cat("argument ", index, declared.empty() ? "" : " (" + declared + ")");
}

Arguments arguments_of(const Trace& trace, const Call& launch) {
  Arguments arguments(parameters_of(trace, launch).size());
  for (const Call& call : trace.calls) {
    if (call.position < launch.position && call.function == "clSetKernelArg" && call.succeeded() &&
        call.number("object") == launch.number("object") &&
        call.number("index") < arguments.size()) {
      arguments[call.number("index")] = &call;
    }
  }
  return arguments;
}

std::optional<Finding> find_stray_handle(const Program& program, const Trace& trace) {
  const Call* stray = trace.first([&](const Call& call) {
    const Call* made = call.function == "clSetKernelArg" ? trace.maker(call, "pointer") : nullptr;
    // A variable on the heap can lie where a released object did. It then holds a handle.
    return made != nullptr && made->has("flags") && trace.maker(call, "value") == nullptr &&
           call.number("size") == sizeof(void*);
  });
  if (stray == nullptr) {
    return std::nullopt;
  }
  return Finding{Kind::api_error, "argument_value", program.locate(*stray),
                 cat("clSetKernelArg is given the cl_mem itself for ",
                     argument_name(parameters_of(trace, *stray), stray->number("index")),
                     ". It needs the variable's address: put & before it.")};
}

std::optional<HostCause> find_swapped_arguments(const Program& program, const Case& test,
                                                const Run& run, Conditions conditions) {
  constexpr size_t most_arguments = 12;  // Each try is a run.
  const Call* launch = run.trace.last_launch();
  if (launch == nullptr) {
    return std::nullopt;
  }
  const std::vector<std::string> parameters = parameters_of(run.trace, *launch);
  const Arguments arguments = arguments_of(run.trace, *launch);
  const auto type = [&](size_t i) { return parameters[i].substr(0, parameters[i].rfind(' ')); };
  for (size_t i = 1; i < std::min(arguments.size(), most_arguments); ++i) {
    const bool worth_a_try = arguments[i - 1] != nullptr && arguments[i] != nullptr &&
                             type(i - 1) == type(i) && !contains(type(i), "*") &&
                             arguments[i - 1]->text("value") != arguments[i]->text("value");
    conditions.swapped_argument = i;
    if (worth_a_try && program.run(test, conditions).gives(test.expect(test))) {
      return HostCause{"arguments_swapped",
                       cat("The result is right once ", argument_name(parameters, i - 1), " and ",
                           argument_name(parameters, i), " change places."),
                       arguments[i - 1]};
    }
  }
  return std::nullopt;
}

}  // namespace tutor
