// Turns a failure into an exception that says what failed and where.
#pragma once

#include <stdexcept>
#include <string>

#include "common/io/file.hpp"
#include "common/opencl.hpp"

// For a call that returns its status: CL_CHECK(clFinish(queue));
#define CL_CHECK(call) common::check((call), #call, __FILE__, __LINE__)

// For a call that returns an object and leaves its status in a variable.
#define CL_CHECK_STATUS(status, call_name) common::check((status), (call_name), __FILE__, __LINE__)

// For clBuildProgram: on a failure, the message also holds the compiler's log.
#define CL_CHECK_BUILD(status, program, device) \
  common::check_build((status), (program), (device), __FILE__, __LINE__)

// A gap in a skeleton: TODO("what to do", variables you will need). Replace it with your code.
#define TODO(...) common::stop_at_todo(__FILE__, __LINE__, __VA_ARGS__)

namespace common {

// "CL_INVALID_VALUE" for -30, and so on.
std::string error_name(cl_int status);

void check(cl_int status, const std::string& call, const char* file, int line);
void check_build(cl_int status, cl_program program, cl_device_id device, const char* file,
                 int line);

template <typename... Needed>
void stop_at_todo(const std::string& file, int line, const std::string& task, const Needed&...) {
  throw std::runtime_error(file + ":" + std::to_string(line) + ": TODO: " + task);
}

// Prints the failure and returns the exit code for it.
int report_failure(const std::exception& failure);

}  // namespace common
