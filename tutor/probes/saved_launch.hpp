// What the recorder saves of a user's program, and what the replayer makes of it.
#pragma once

#include "tutor/probes/records.hpp"

namespace tutor::capture {

// The files in the folder that protocol::capture_folder names.
constexpr const char* state_file = "state";    // A State, which the tutor writes first.
constexpr const char* opened_file = "opened";  // The paths that were opened to be read, as texts.
constexpr const char* launch_ending = ".launch";      // After a call's position: its Launch,
constexpr const char* contents_ending = ".contents";  // and its memories, followed by one byte,
constexpr char contents_are_whole = 1;                // which becomes this.
constexpr const char* program_ending = ".program";    // After a hash: a Program.

struct Limits {
  std::uint64_t kernel_launches = 0, all_launches = 0;
  std::uint64_t kernel_bytes = 0;  // A kernel's first launch may take more.
  std::uint64_t all_bytes = 0;
};

// Every process of the program maps this file, and counts in it.
struct State {
  Limits limits;
  std::uint64_t calls_begun = 0, launches_saved = 0, bytes_saved = 0;
  std::uint64_t writes_lost = 0;  // As on a full disk.
  std::uint64_t exits_begun = 0;  // By the first thread of a process that has launched.
};

// Why a launch is not saved.
enum class Omission { none, limit, no_room, no_source, unknown_argument };

struct File {
  std::string path, text;

  auto fields() { return std::tie(path, text); }
};

// One source, as clBuildProgram or clCompileProgram was given it.
struct Unit {
  std::string source, options;
  std::string folder;          // The working directory at that time.
  std::vector<File> headers;   // Those passed as programs, by their names.
  std::vector<File> includes;  // Those on the disk, by their full paths.

  auto fields() { return std::tie(source, options, folder, headers, includes); }
};

struct Program {
  std::vector<Unit> units;  // Several, if it was linked.

  // The first `count` sources, one after another. A replay numbers its lines as they are here.
  std::string text(size_t count) const {
    std::string all;
    for (size_t i = 0; i < count; ++i) {
      all += units[i].source + "\n";
    }
    return all;
  }

  auto fields() { return std::tie(units); }
};

struct Image {
  std::uint32_t type = 0, order = 0, channel_type = 0;
  std::array<size_t, 3> region = {};  // As clEnqueueReadImage takes all of it.

  auto fields() { return std::tie(type, order, channel_type, region); }
};

// Bytes that the host has mapped.
struct Mapping {
  std::uint64_t flags = 0;
  size_t offset = 0, size = 0;

  auto fields() { return std::tie(flags, offset, size); }
};

// Arguments that overlap share one.
struct Memory {
  std::uint64_t flags = 0;  // What a kernel may do with it.
  size_t size = 0;
  std::optional<Image> image;
  std::vector<Mapping> mappings;

  auto fields() { return std::tie(flags, size, image, mappings); }
};

struct ValueArgument {
  size_t size = 0;
  std::string bytes;  // Empty for local memory, and for a null buffer.

  auto fields() { return std::tie(size, bytes); }
};

struct MemoryArgument {
  size_t memory = 0;  // An index into the launch's.
  size_t offset = 0, size = 0;

  auto fields() { return std::tie(memory, offset, size); }
};

struct SamplerArgument {
  std::uint32_t normalised = 0, addressing = 0, filter = 0;

  auto fields() { return std::tie(normalised, addressing, filter); }
};

using Argument = std::variant<ValueArgument, MemoryArgument, SamplerArgument>;

struct Launch {
  std::uint64_t position = 0;  // Of its call.
  std::string program;         // The name of its file.
  std::string kernel;
  std::vector<size_t> offset, global, local;  // The first and the last may be empty.
  std::vector<Memory> memories;
  std::vector<Argument> arguments;

  auto fields() {
    return std::tie(position, program, kernel, offset, global, local, memories, arguments);
  }
};

// For each launch that it has run, the replayer appends to this file a hash of the memories.
constexpr const char* results_file = "results";

}  // namespace tutor::capture
