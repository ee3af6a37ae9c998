// The OpenCL calls of one run, as the recorder wrote them down.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "common/opencl.hpp"
#include "tutor/base/files.hpp"
#include "tutor/probes/protocol.hpp"
#include "tutor/report/report.hpp"

namespace tutor {

struct Call {
  std::uint64_t position = 0;  // The recorder's count, from 1.
  std::string function;
  std::map<std::string, std::string> fields;
  Location where;  // The innermost line of the program's own files that led to it.

  template <typename Value>
  bool has(field::Field<Value> field) const {
    return fields.count(field.key) > 0;
  }
  // Empty, 0 and empty for a field that is missing.
  std::string get(field::Text field) const;
  std::uint64_t get(field::Number field) const;
  std::vector<std::uint64_t> get(field::Numbers field) const;

  int status() const { return static_cast<int>(get(field::status)); }
  // A call that never returned has neither succeeded nor failed.
  bool succeeded() const { return has(field::status) && status() == 0; }
  bool failed() const { return status() != 0; }
  // It failed for want of memory, or of something else that the device shares among programs.
  bool lacked_resources() const;

  bool is_crash() const { return function == protocol::crash; }
  bool is_launch() const;
  bool is_release() const;
  bool is_question() const;  // One of the clGet*Info family.
  bool is_download() const;  // A read, or a map for reading.
  bool makes_image() const;
  bool is_upload() const;  // A write, or the end of a map.
};

struct Parameter {
  size_t index = 0;
  std::string type, name;     // Empty if the driver does not say.
  const Call* set = nullptr;  // The clSetKernelArg that holds. Null if there is none.

  bool is_memory() const { return contains(type, "*") || starts_with(type, "image"); }
  std::string declaration() const { return trim(type + " " + name); }
  // "argument 2 (int width)"
  std::string title() const {
    return cat("argument ", index, type.empty() ? "" : " (" + declaration() + ")");
  }
};

struct Trace {
  std::vector<Call> calls;
  bool is_complete = false;  // Not if there is no recorder, or the calls were too many to keep.

  std::string unknown_function;  // One that the program may call, and the recorder does not know.

  // Whether every object and command of the program is on record.
  bool is_whole() const { return is_complete && unknown_function.empty(); }

  // Null if there is none.
  const Call* first(const std::function<bool(const Call&)>& matches) const;
  bool any(const std::function<bool(const Call&)>& matches) const {
    return first(matches) != nullptr;
  }
  const Call* first_successful(const std::string& function) const;
  const Call* last_launch() const;
  // Whether a buffer is filled whole or in part, and then written in part: its data is padded.
  bool pads_data() const;
  // Whether that call failed because the device is full. After a launch, CL_OUT_OF_RESOURCES does
  // not show that: it is also how NVIDIA's driver reports a kernel's access out of bounds.
  bool found_device_full(const Call& call) const;
  // The call that made the object which `user` names in this field. Drivers reuse handles.
  const Call* maker(const Call& user, field::Number field = field::object) const;
  // Of the kernel that a launch names. Empty if its making is not on record.
  std::string kernel_name(const Call& launch) const;
  // Null if there is none.
  const Call* at(std::uint64_t position) const;
  // The OpenCL C source of a kernel or a program that `user` names.
  std::string source_of(const Call& user) const;
  // Of the kernel that `user` names, as they stand at that call.
  std::vector<Parameter> parameters(const Call& user) const;
  // The one that a clSetKernelArg is for, even if the kernel has too few.
  Parameter parameter(const Call& setter) const;

  // Indices into `calls`: of those that made each handle, and that set each kernel's arguments.
  std::map<std::uint64_t, std::vector<size_t>> makers;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<size_t>> setters;
};

// Bounds the work of judging an exercise, some of which is quadratic.
constexpr size_t most_judged_calls = 20000;

// Takes any bytes: the program that wrote them may have been cut off, or be up to no good.
Trace parse_trace(const std::string& text, size_t most_calls = most_judged_calls);

// What the recorder left in the folder. Not complete if that is nothing.
Trace read_trace(const fs::path& folder, size_t most_calls = most_judged_calls);

// "451" or "451x300".
std::string sizes_text(const std::vector<std::uint64_t>& sizes);

}  // namespace tutor
