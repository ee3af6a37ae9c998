// What the tutor and its plugin inside Oclgrind agree on.
//
// The plugin appends records to a file. A record is its name and KEY=VALUE fields, separated by
// spaces and ended by a newline. Text is in quotes, and a field that is 0 is left out. The
// functions `fields` list each record's fields once, for the writer and the reader.
#pragma once

#include <string>

#include "tutor/report/profile.hpp"

namespace tutor::simulator {

constexpr const char* library_name = "libcltutor_simulator.so";

// Environment variables. Each switches one job on, and holds the full path that it writes to.
constexpr const char* profile_variable = "CLTUTOR_PROFILE";
constexpr const char* journal_variable = "CLTUTOR_JOURNAL";

// The journal is a folder with these three in it. Each has the program's files under their full
// paths: a copy of each one from before it changed, or an empty file in its place.
constexpr const char* changed_files = "changed";
constexpr const char* created_files = "created";
constexpr const char* read_files = "read";

// What Oclgrind calls the source that the program gave it. Included files have their own names.
constexpr const char* main_source = "input.cl";

// A launch's records come in this order: its source, if the last launch had another; each line,
// followed by its examples; and the launch itself, so that one that was half written is left out.
constexpr const char* source_record = "source";
constexpr const char* line_record = "line";
constexpr const char* example_record = "example";
constexpr const char* launch_record = "launch";

struct ProgramSource {
  std::string text;
};

template <class Visit>
void fields(ProgramSource& source, Visit visit) {
  visit("text", source.text);
}

template <class Visit>
void fields(LineProfile& line, Visit visit) {
  visit("file", line.file);
  visit("line", line.line);
  each_count(visit, line.counts);
}

template <class Visit>
void fields(WarpRequest& request, Visit visit) {
  visit("access", request.access);
  visit("width", request.width);
  visit("addresses", request.addresses);
}

template <class Visit>
void fields(LaunchProfile& launch, Visit visit) {
  visit("kernel", launch.kernel);
  visit("global_size", launch.global_size);
  visit("local_size", launch.local_size);
  visit("local_bytes", launch.local_bytes);
  visit("items_run", launch.items_run);
  visit("working_warps", launch.working_warps);
  visit("bytes_needed", launch.bytes_needed);
  visit("bytes_read", launch.bytes_read);
  visit("atomic_targets", launch.atomic_targets);
  visit("cut_short", launch.cut_short);
  visit("abandoned", launch.abandoned);
  visit("fault", launch.fault);
}

}  // namespace tutor::simulator
