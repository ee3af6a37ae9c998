// What the tutor and the recorder inside a student's program agree on.
//
// The recorder appends lines to the file `trace_file`: a call's number, then KEY=VALUE fields, all
// separated by tabs. A call has one line from before it is made, so that a crash inside it is on
// record, and further lines with the same number for what came of it.
#pragma once

#include <string_view>

namespace tutor::protocol {

constexpr const char* trace_file = "opencl-calls.log";

// Environment variables.
constexpr const char* trace = "CLTUTOR_TRACE";                    // The file's full path.
constexpr const char* device_position = "CLTUTOR_ONLY_POSITION";  // The one device on show,
constexpr const char* device_name = "CLTUTOR_ONLY_NAME";          // and its name, if known.
constexpr const char* device_type = "CLTUTOR_DEVICE_TYPE";        // What it says it is.
constexpr const char* max_group = "CLTUTOR_MAX_GROUP";            // A smaller work-group limit.
constexpr const char* poison = "CLTUTOR_POISON";                  // The byte in new device memory.
constexpr const char* blocking_reads = "CLTUTOR_BLOCKING_READS";  // Every read and map waits.
constexpr const char* skip_launches = "CLTUTOR_SKIP_LAUNCHES";    // No kernel runs.
constexpr const char* failing_call = "CLTUTOR_FAILING_CALL";      // This one reports an error.
constexpr const char* timed_bytes = "CLTUTOR_TIMED_BYTES";        // Time it against such a copy.
constexpr const char* swapped_argument = "CLTUTOR_SWAPPED_ARGUMENT";  // With the one before it.

// In a timed run, these stand in the trace as if they were functions. Times are in nanoseconds.
constexpr const char* timed_round = "timed_round";
constexpr const char* timing_given_up = "timing_given_up";

// Any byte is a valid pixel, so it takes two runs to be sure. As floats, both are far from 0.
constexpr int first_poison = 0x5A;
constexpr int second_poison = 0xCB;

// Follows heap blocks of up to 64 KiB, so that a string without its terminator has none by luck.
constexpr char heap_filler = '@';

// What the fields `uploaded` and `downloaded` hold.
inline size_t contents_hash(const void* data, size_t size) {
  return std::hash<std::string_view>()({static_cast<const char*>(data), size});
}

}  // namespace tutor::protocol
