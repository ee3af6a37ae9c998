// What each program of a user's was built from, so that the replayer can build it again.
#pragma once

#include "tutor/probes/recorder/call.hpp"

namespace tutor::recorder {

// For a new program. One from a binary has no source.
void remember_source(cl_program program, const std::string& source);
// The files that it includes are read now, as the program may change them later.
void remember_build(cl_program program, const std::string& options, cl_uint header_count = 0,
                    const cl_program* headers = nullptr, const char** header_names = nullptr);
void remember_link(cl_program program, cl_uint part_count, const cl_program* parts);

// The name of the program's file, which is written if need be. Empty if a source is missing.
std::string saved_program(cl_program program);

}  // namespace tutor::recorder
