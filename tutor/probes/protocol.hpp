// What the tutor and the recorder inside a student's program agree on.
//
// The recorder appends lines to the file `trace_file`: a call's number, then KEY=VALUE fields, all
// separated by tabs. A call has one line from before it is made, so that a crash inside it is on
// record, and further lines with the same number for what came of it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tutor::protocol {

constexpr const char* trace_file = "opencl-calls.log";
constexpr long most_calls = 100'000;  // Later ones are not on record.

// Environment variables.
constexpr const char* trace = "CLTUTOR_TRACE";                    // The file's full path.
constexpr const char* device_position = "CLTUTOR_ONLY_POSITION";  // The one device on show,
constexpr const char* device_name = "CLTUTOR_ONLY_NAME";          // and its name, if known.
constexpr const char* device_type = "CLTUTOR_DEVICE_TYPE";        // What it says it is.
constexpr const char* any_type = "CLTUTOR_ANY_TYPE";              // It is found as any other too.
constexpr const char* max_group = "CLTUTOR_MAX_GROUP";            // A smaller work-group limit.
constexpr const char* poison = "CLTUTOR_POISON";                  // The byte in new device memory.
constexpr const char* blocking_reads = "CLTUTOR_BLOCKING_READS";  // Every read and map waits.
constexpr const char* skip_launches = "CLTUTOR_SKIP_LAUNCHES";    // No kernel runs.
constexpr const char* failing_call = "CLTUTOR_FAILING_CALL";      // This one reports an error.
constexpr const char* timed_bytes = "CLTUTOR_TIMED_BYTES";        // Time it against such a copy.
constexpr const char* local_bytes = "CLTUTOR_LOCAL_BYTES";  // The device claims no more of it.
constexpr const char* as_model = "CLTUTOR_AS_MODEL";        // It answers as the model's GPU would.
constexpr const char* simulated = "CLTUTOR_SIMULATED";      // It is Oclgrind.
// The folders of a batch of runs, with spaces between, and the one whose run this is.
constexpr const char* batch = "CLTUTOR_BATCH";
constexpr const char* batch_run = "CLTUTOR_BATCH_RUN";
// For a user's own program, whose launches are saved there. The recorder then only observes.
constexpr const char* capture_folder = "CLTUTOR_CAPTURE";

// What the recorder adds to every build, so that the driver names each kernel's parameters.
constexpr const char* added_build_options = " -cl-kernel-arg-info";

// These stand in the trace as if they were functions.
constexpr const char* crash = "crash";
constexpr const char* library_launch = "library_launch";  // By OpenCV, on `buffers`.
constexpr const char* unknown_call = "unknown_call";      // Of the function `name`.
constexpr const char* timed_round = "timed_round";
constexpr const char* timing_given_up = "timing_given_up";

// Any byte is a valid pixel, so it takes two runs to be sure. As floats, both are far from 0.
constexpr int first_poison = 0x5A;
constexpr int second_poison = 0xCB;
constexpr int nan_poison = 0xFF;  // Even 0 times this spoils a result.

// Follows heap blocks of up to 64 KiB, so that a string without its terminator has none by luck.
constexpr char heap_filler = '@';

// What the fields `uploaded` and `downloaded` hold.
inline size_t contents_hash(const void* data, size_t size) {
  return std::hash<std::string_view>()({static_cast<const char*>(data), size});
}

}  // namespace tutor::protocol

// What a call can have on record. Most are the call's arguments.
namespace tutor::field {

template <typename Value>
struct Field {
  const char* key;
};
using Number = Field<std::uint64_t>;  // Also a handle or an address.
using Numbers = Field<std::vector<std::uint64_t>>;
using Text = Field<std::string>;

constexpr Text function{"function"};
// A hash of the callers' addresses. The first call with it has them too, innermost first, each as
// "ADDRESS FILE;". An exercise's have no FILE.
constexpr Number stack{"stack"};
constexpr Text frames{"frames"};
constexpr Number status{"status"}, room{"room"}, needed{"needed"}, device_type{"device_type"};
constexpr Number object{"object"}, made{"made"}, event{"event"};  // What it is given, and makes.
// A lane is a chain of commands that run in order. An in-order queue is one lane.
constexpr Number queue{"queue"}, lane{"lane"}, turn{"turn"};
// Pairs of a lane and a turn in it: what the command must wait for, what the host has waited for,
// and what the host now waits for although its queue was never flushed.
constexpr Numbers follows{"follows"}, waited{"waited"}, unflushed{"unflushed"};
constexpr Numbers wait_list{"wait_list"};  // Once the program has made a user event.
// Programs and kernels. `parameters` and `available`, the kernels' names, are separated by ';'.
constexpr Text source{"source"}, options{"options"}, log{"log"}, name{"name"};
constexpr Number has_lengths{"has_lengths"};  // The source was not read up to a terminator.
constexpr Text parameters{"parameters"}, available{"available"};
constexpr Number index{"index"}, value{"value"};  // An argument's first 8 bytes.
// Launches.
constexpr Number dimensions{"dimensions"}, group_limit{"group_limit"}, local_bytes{"local_bytes"};
constexpr Numbers global{"global"}, local{"local"}, buffers{"buffers"};
constexpr Number omission{"omission"};  // A capture::Omission.
// Memory, and data on its way.
constexpr Number flags{"flags"}, size{"size"}, offset{"offset"}, pointer{"pointer"};
constexpr Number alignment{"alignment"};  // That a sub-buffer's origin needs, in bytes.
constexpr Number blocking{"blocking"}, map_flags{"map_flags"}, delivered{"delivered"};
constexpr Number uploaded{"uploaded"}, downloaded{"downloaded"};
constexpr Number copied_from{"copied_from"}, copied_offset{"copied_offset"};
// In a buffer: its offset, the three sides of its region, and the pitches of rows and slices.
constexpr Numbers rectangle{"rectangle"}, copied_rectangle{"copied_rectangle"};
constexpr Number is_vector{"is_vector"};  // `pointer` is that of a std::vector, not of its data.
// The host's memory was changed or freed while OpenCL had the use of it, after so many calls.
constexpr Number changed{"changed"}, freed{"freed"};
// Images and samplers.
constexpr Number order{"order"}, channel_type{"channel_type"}, row_pitch{"row_pitch"};
constexpr Number needless_slice_pitch{"needless_slice_pitch"};  // The image has no slices.
constexpr Number image_bytes{"image_bytes"};                    // That the call moves.
constexpr Number filter{"filter"}, addressing{"addressing"}, normalised{"normalised"};
constexpr Numbers extent{"extent"}, origin{"origin"}, region{"region"};
// A timed round: which command, and times in nanoseconds.
constexpr Number command{"command"}, time{"time"};
constexpr Number driver_copy{"driver_copy"}, kernel_copy{"kernel_copy"}, burst_copy{"burst_copy"};

}  // namespace tutor::field
