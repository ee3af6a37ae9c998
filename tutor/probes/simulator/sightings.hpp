// What the plugin's checks write to `sightings_file`, in the records that protocol.hpp describes.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace tutor::simulator {

constexpr const char* sightings_file = "sightings.log";

// Environment variables.
constexpr const char* checks_variable = "CLTUTOR_CHECKS";    // The full path of that file.
constexpr const char* garbage_variable = "CLTUTOR_GARBAGE";  // Kernels' own memory starts as it.
constexpr const char* follow_variable = "CLTUTOR_FOLLOW";    // Values are followed: a Target.

constexpr const char* abridge_variable = "CLTUTOR_ABRIDGE";  // Huge launches run in part.
constexpr const char* step_variable = "CLTUTOR_STEP";        // A Sighting's work-item is debugged.

// Where launches are abridged, races are looked for in so many bytes at the start of each buffer.
constexpr size_t race_window = size_t{512} << 10;

constexpr const char* sighting_record = "sighting";

// The element of the output whose story is wanted. With no `elements`, none is.
struct Target {
  std::uint64_t element = 0, elements = 0;
  std::uint64_t bytes_each = 0;  // 0: whatever the buffer's size makes it.
  std::uint64_t byte = 0;        // Within the element.
};

template <class Visit>
void fields(Target& target, Visit visit) {
  visit("element", target.element);
  visit("elements", target.elements);
  visit("bytes_each", target.bytes_each);
  visit("byte", target.byte);
}

enum class Sight {
  message,  // `text` is one of Oclgrind's own.
  upload,   // As the host left it for `launch`, `buffer` holds `text`.
  launch,   // It ended. Its work-items made `size` global accesses, and the busiest `offset`.
  // The launch used `size` bytes at `offset`, in the memory of its argument number `buffer`.
  range_read,
  range_written,

  // Faults. `text` says more.
  no_local_fence,
  no_global_fence,
  linear_integer_read,
  unsuited_sampler,
  // Techniques that had a part in what a launch wrote.
  through_local,
  through_image,
  // A story: these lead to a `write`, whose `text` is the element's bytes, in any order.
  read,  // Of `size` bytes at `offset` in `buffer`, as it was uploaded for `launch`.
  arithmetic,
  reread,  // Of global memory that a kernel had written.
  unwritten_variable,
  unwritten_local,
  overflow,
  not_a_number,
  write,
  // Where launches are abridged.
  source,       // From here on, `text` is that of the kernel's program.
  abridged,     // Only `offset` of the launch's `size` work-groups ran, or not to their end.
  cut_short,    // From here on, work-items of the launch are ended early.
  in_doubt,     // The launch is steered by data, which an abridged launch may have left wrong.
  host_misled,  // The host has read such data.
  beyond_race_window,
};

struct Sighting {
  Sight what = Sight::message;
  std::string text;
  std::string kernel, file;
  int line = 0, column = 0;
  std::array<std::uint64_t, 3> item = {};
  std::uint64_t launch = 0;  // From 1.
  std::uint64_t buffer = 0, offset = 0, size = 0;
};

template <class Visit>
void fields(Sighting& sighting, Visit visit) {
  visit("what", sighting.what);
  visit("text", sighting.text);
  visit("kernel", sighting.kernel);
  visit("file", sighting.file);
  visit("line", sighting.line);
  visit("column", sighting.column);
  visit("item", sighting.item);
  visit("launch", sighting.launch);
  visit("buffer", sighting.buffer);
  visit("offset", sighting.offset);
  visit("size", sighting.size);
}

}  // namespace tutor::simulator
