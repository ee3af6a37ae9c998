#include "tutor/judging/output/wrong_arguments.hpp"

#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

using Found = std::optional<HostCause>;

// Two neighbouring numbers of one type, if the result is right once they change places.
Found find_swapped(const Program& program, const Case& test, const std::vector<Parameter>& all,
                   Conditions conditions) {
  constexpr size_t most_arguments = 12;  // Each try is a run.
  for (size_t i = 1; i < std::min(all.size(), most_arguments); ++i) {
    const Parameter& a = all[i - 1];
    const Parameter& b = all[i];
    const bool worth_a_try = a.set != nullptr && b.set != nullptr && a.type == b.type &&
                             !contains(a.type, "*") &&
                             a.set->get(field::value) != b.set->get(field::value);
    conditions.swapped_argument = i;
    if (worth_a_try && run_case(program, test, conditions).gives(test.expect(test))) {
      return HostCause{
          Cause::arguments_swapped,
          cat("The result is right once ", a.title(), " and ", b.title(), " change places."),
          a.set};
    }
  }
  return std::nullopt;
}

Found try_converting(const Program& program, const Case& test,
                     const std::vector<Misreading>& suspects, Conditions conditions) {
  for (const Misreading& suspect : suspects) {
    append(conditions.replaced_arguments,
           {suspect.parameter.index, suspect.parameter.set->get(field::value), suspect.meant});
  }
  if (suspects.empty() || !run_case(program, test, conditions).gives(test.expect(test))) {
    return std::nullopt;
  }
  const auto& [parameter, variable, meant] = suspects.front();
  return HostCause{
      Cause::wrong_argument,
      cat("The kernel gets ", value_text(parameter, parameter.set->get(field::value)), " for ",
          parameter.title(), ", not ", value_text(parameter, meant), ": the variable is ", variable,
          ", and clSetKernelArg copies bytes without converting them. Pass a cl_", parameter.type,
          "."),
      parameter.set};
}

}  // namespace

Found find_wrong_argument(const Program& program, const Case& test, const Run& run,
                          const Conditions& conditions) {
  const Call* launch = run.trace.last_launch();
  if (launch == nullptr) {
    return std::nullopt;
  }
  const std::vector<Misreading> suspects = misreadings(run.trace, *launch);
  Found found = try_converting(program, test, suspects, conditions);
  for (size_t i = 0; !found && suspects.size() > 1 && i < suspects.size(); ++i) {
    found = try_converting(program, test, {suspects[i]}, conditions);
  }
  return found || !is_telling(test)
             ? found
             : find_swapped(program, test, run.trace.parameters(*launch), conditions);
}

Found find_aliased_arguments(const Trace& trace) {
  const Call* launch = trace.last_launch();
  std::map<std::uint64_t, Parameter> by_buffer;
  for (const Parameter& parameter :
       launch != nullptr ? trace.parameters(*launch) : std::vector<Parameter>()) {
    const std::uint64_t buffer =
        parameter.is_memory() && parameter.set != nullptr ? parameter.set->get(field::value) : 0;
    if (const auto [first, is_new] = by_buffer.emplace(buffer, parameter); buffer != 0 && !is_new) {
      return HostCause{Cause::aliased_arguments,
                       cat("One buffer is both ", first->second.title(), " and ", parameter.title(),
                           ", so the kernel reads values that it has already overwritten. Give the "
                           "output a buffer of its own."),
                       parameter.set};
    }
  }
  return std::nullopt;
}

}  // namespace tutor
