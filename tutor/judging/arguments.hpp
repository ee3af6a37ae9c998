// A kernel's arguments, and the mistakes in them that clSetKernelArg accepts.
#pragma once

#include "tutor/judging/host_causes.hpp"
#include "tutor/running/program.hpp"

namespace tutor {

// Of the kernel that `call` names, such as "int width".
std::vector<std::string> parameters_of(const Trace& trace, const Call& call);
// "argument 2 (int width)"
std::string argument_name(const std::vector<std::string>& parameters, size_t index);

// For each parameter, the clSetKernelArg that holds at the launch. Null if there is none.
using Arguments = std::vector<const Call*>;
Arguments arguments_of(const Trace& trace, const Call& launch);

// A buffer's handle passed in place of its address.
std::optional<Finding> find_stray_handle(const Program& program, const Trace& trace);

// Two neighbouring numbers of one type, if the result is right once they change places.
std::optional<HostCause> find_swapped_arguments(const Program& program, const Case& test,
                                                const Run& run, Conditions conditions);

}  // namespace tutor
