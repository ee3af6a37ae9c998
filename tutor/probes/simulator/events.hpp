// What the tutor asks of its plugin inside Oclgrind, and the events that the plugin answers with.
#pragma once

#include "tutor/probes/records.hpp"
#include "tutor/probes/simulator/schedule.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::simulator {

constexpr const char* library_name = "libcltutor_simulator.so";
constexpr const char* options_variable = "CLTUTOR_SIMULATOR";  // It holds the Options.
constexpr const char* events_file = "events.log";

// What Oclgrind calls the source that the program gave it. Included files have their own names.
constexpr const char* main_source = "input.cl";

using ItemId = std::array<std::uint64_t, 3>;

// The element of the output whose backward slice is wanted. With no `elements`, none is.
struct Target {
  std::uint64_t element = 0, elements = 0;
  std::uint64_t bytes_each = 0;  // 0: whatever the buffer's size makes it.
  std::uint64_t byte = 0;        // Within the element.

  auto fields() { return std::tie(element, elements, bytes_each, byte); }
};

struct SteppedItem {
  std::string kernel;  // Empty: any.
  size_t launch = 0;   // Which of that kernel's launches, from 0.
  ItemId id = {};

  auto fields() { return std::tie(kernel, launch, id); }
};

// A launch of up to so many instructions is profiled whole.
constexpr Count profiled_instructions = 8'000'000;

// Under a schedule, a wait is endless once a work-item has read one word so often and found no
// change, or a work-group has polled unchanged words so often in all.
constexpr Count most_reads_of_word = 10'000, most_polls_of_group = 300'000;

enum class Job {
  check,
  compute,  // Only the results are wanted.
  profile,
  step,
};

// A run that only has to tell, quickly, whether a program is right.
struct Trial {
  Count limit = 0;         // On the instructions of all its launches.
  bool is_survey = false;  // It goes on after a fault, and lists the lines that run.

  auto fields() { return std::tie(limit, is_survey); }
};

struct Options {
  Job job = Job::check;
  bool garbage = false;           // A kernel's variables and local memory start as it, not as 0.
  std::optional<Target> tracked;  // Whether the data-flow tracker runs.
  // If not 0, these are saved launches of one kernel, and so many instructions may be simulated.
  Count budget = 0;
  std::optional<Trial> trial;
  // Each launch whose work-groups look at each other takes the next of these. The last one stays.
  std::vector<Schedule> schedules;
  SteppedItem stepped;
  std::string events_path;

  auto fields() {
    return std::tie(job, garbage, tracked, budget, trial, schedules, stepped, events_path);
  }
};

// An instruction, in one launch.
struct Site {
  std::string kernel;
  std::uint64_t launch = 0;  // Among those of all kernels, from 1.
  std::string file;
  int line = 0, column = 0;

  auto fields() { return std::tie(kernel, launch, file, line, column); }
};

// One work-item's part in an error.
struct Access {
  ItemId global_id = {};
  bool loads_vector = false;
  bool is_atomic = false;
  bool is_compare_and_swap = false;
  bool is_group_copy = false;  // By async_work_group_copy, which has no work-item and no line.
  std::string file;
  int line = 0, column = 0;

  auto fields() {
    return std::tie(global_id, loads_vector, is_atomic, is_compare_and_swap, is_group_copy, file,
                    line, column);
  }
};

namespace event {

// One of Oclgrind's own.
struct Message {
  std::uint64_t launch = 0;
  std::string text;

  auto fields() { return std::tie(launch, text); }
};

// A buffer, as the host left it for a launch.
struct Upload {
  std::uint64_t launch = 0, buffer = 0;
  std::string bytes;

  auto fields() { return std::tie(launch, buffer, bytes); }
};

struct LaunchEnd {
  Site site;
  Count accesses = 0, busiest_accesses = 0;  // To global memory: by all work-items, and by one.
  Count local_bytes = 0;

  auto fields() { return std::tie(site, accesses, busiest_accesses, local_bytes); }
};

// A launch that ran in part.
struct Sample {
  std::uint64_t launch = 0;
  Count groups_run = 0, groups = 0;
  std::optional<Site> stopped_at;  // Where the first work-item was stopped, if any was.

  auto fields() { return std::tie(launch, groups_run, groups, stopped_at); }
};

// Of a trial, after each launch.
struct Effort {
  Count instructions = 0;  // So far.
  bool was_stopped = false;
  std::vector<int> lines;  // Of the main source, that ran in this launch.

  auto fields() { return std::tie(instructions, was_stopped, lines); }
};

// A launch under a schedule.
struct Scheduled {
  Site site;
  Count groups = 0;
  bool has_looks = false;            // Its groups look at what the others publish.
  bool reads_atomically = false;     // The result of a global atomic was used.
  std::optional<Site> held_at;       // Where the schedule's `held_at` first stopped one.
  std::optional<Site> held_call;     // The same, or the call of the helper that it stands in.
  std::optional<Site> local_ticket;  // An atomic in local memory whose result was used.
  std::optional<ItemId> first_to_look;
  std::vector<int> lines;  // Of the main source, that ran.

  auto fields() {
    return std::tie(site, groups, has_looks, reads_atomically, held_at, held_call, local_ticket,
                    first_to_look, lines);
  }
};

// The program was ended at this read.
struct EndlessWait {
  Site site;
  ItemId item = {};
  std::uint64_t group = 0;
  bool is_poll = false;      // An atomic, or a volatile load.
  bool is_one_word = false;  // Which of the two bounds it has passed.

  auto fields() { return std::tie(site, item, group, is_poll, is_one_word); }
};

// Bytes of an argument's memory that a launch used.
struct Footprint {
  std::uint64_t launch = 0, argument = 0;
  bool writes = false;
  std::uint64_t offset = 0, size = 0;

  auto fields() { return std::tie(launch, argument, writes, offset, size); }
};

struct Race {
  Site site;
  bool is_local = false, both_write = false;
  std::array<Access, 2> accesses;

  auto fields() { return std::tie(site, is_local, both_write, accesses); }
};

// A write to CL_MEM_READ_ONLY memory, or a read of CL_MEM_WRITE_ONLY.
struct ForbiddenAccess {
  Site site;
  bool writes = false;
  Access access;

  auto fields() { return std::tie(site, writes, access); }
};

// A barrier whose flags do not cover the memory that work-items share across it.
struct MissingFence {
  Site site;
  bool is_local = false;

  auto fields() { return std::tie(site, is_local); }
};

struct SamplerMisuse {
  Site site;
  bool blends_integers = false;
  std::string clause;

  auto fields() { return std::tie(site, blends_integers, clause); }
};

// An integer result that OpenCL C does not define.
struct UndefinedArithmetic {
  Site site;
  bool is_24_bit = false;  // Otherwise, an int overflows and is then widened.
  std::string clause;

  auto fields() { return std::tie(site, is_24_bit, clause); }
};

// The kernel asks for its id in a dimension that the range does not have.
struct AbsentDimension {
  Site site;
  unsigned dimension = 0;

  auto fields() { return std::tie(site, dimension); }
};

// What has had a part in the values that the launches so far wrote.
struct Techniques {
  bool local_memory = false, images = false;

  auto fields() { return std::tie(local_memory, images); }
};

// A step on the way to a value that is seldom meant.
struct Anomaly {
  enum class Kind { unwritten_variable, unwritten_local, overflow, not_a_number };

  Site site;
  Kind kind = Kind::overflow;
  std::string text;  // The variable's name, or a clause.

  auto fields() { return std::tie(site, kind, text); }
};

// Of a buffer, as it was uploaded for the site's launch.
struct Read {
  Site site;
  std::uint64_t buffer = 0, offset = 0, size = 0;

  auto fields() { return std::tie(site, buffer, offset, size); }
};

// The backward slice of the Target: all that led to its value, the earliest first.
struct Slice {
  Site site;  // The store.
  ItemId item = {};
  std::string bytes;  // Of the element.
  std::vector<Read> reads;
  std::vector<Site> rereads;  // Of global memory that a kernel had written.
  std::vector<Anomaly> anomalies;

  auto fields() { return std::tie(site, item, bytes, reads, rereads, anomalies); }
};

// Memory that nothing had written has had a part in a value stored to global memory.
struct UninitialisedResult {
  Anomaly read;

  auto fields() { return std::tie(read); }
};

// Its lines are those of `source`, the text of the kernel's program.
struct Profiled {
  std::string source;  // Empty if it is the last one's.
  LaunchProfile launch;

  auto fields() { return std::tie(source, launch); }
};

}  // namespace event

using Event =
    std::variant<event::Message, event::Upload, event::LaunchEnd, event::Sample, event::Footprint,
                 event::Race, event::ForbiddenAccess, event::MissingFence, event::SamplerMisuse,
                 event::UndefinedArithmetic, event::AbsentDimension, event::Techniques,
                 event::Slice, event::UninitialisedResult, event::Profiled, event::Effort,
                 event::Scheduled, event::EndlessWait>;

}  // namespace tutor::simulator
