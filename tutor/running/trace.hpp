// The OpenCL calls of one run, as the recorder wrote them down.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tutor {

struct Call {
  std::uint64_t position = 0;  // The recorder's count, from 1.
  std::string function;
  std::map<std::string, std::string> fields;

  bool has(const std::string& key) const { return fields.count(key) > 0; }
  // Empty, 0 and empty for a field that is missing.
  std::string text(const std::string& key) const;
  std::uint64_t number(const std::string& key) const;
  std::vector<std::uint64_t> numbers(const std::string& key) const;

  int status() const { return static_cast<int>(number("status")); }
  // A call that never returned has neither succeeded nor failed.
  bool succeeded() const { return has("status") && status() == 0; }
  bool failed() const { return status() != 0; }

  bool is_launch() const;
  bool is_release() const;
  bool is_question() const;  // One of the clGet*Info family.
  bool is_download() const;  // A read, or a map for reading.
  bool makes_image() const;
};

struct Trace {
  std::vector<Call> calls;
  bool is_complete = false;  // Not if there is no recorder, or the calls were too many to keep.

  // Null if there is none.
  const Call* first(const std::function<bool(const Call&)>& matches) const;
  const Call* first_successful(const std::string& function) const;
  const Call* last_launch() const;
  // The call that made the object which `user` names in this field. Drivers reuse handles.
  const Call* maker(const Call& user, const std::string& key = "object") const;
  // The OpenCL C source of a kernel or a program that `user` names.
  std::string source_of(const Call& user) const;
};

// Takes any bytes: the program that wrote them may have been cut off, or be up to no good.
Trace parse_trace(const std::string& text);

// "451" or "451x300".
std::string sizes_text(const std::vector<std::uint64_t>& sizes);

}  // namespace tutor
