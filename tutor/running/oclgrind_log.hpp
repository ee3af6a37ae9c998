// Oclgrind's log as a list of errors. It exits with 0 whatever it finds, so only the log tells.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tutor/probes/simulator/events.hpp"

namespace tutor {

using simulator::Access;

struct KernelError {
  enum class Type {
    against_flags,
    still_mapped,
    divergence,
    wrong_image_function,
    gave_up,  // Oclgrind itself cannot go on.
    race,
    bad_address,
    array_index,
    misaligned,
    other,
  };
  enum class Space { global, local, private_memory };

  Type type = Type::other;
  Space space = Space::global;
  bool writes = false;      // In a race: both do.
  std::int64_t offset = 0;  // Of a bad address, in its buffer,
  int bytes = 0;            // and how much is accessed there.
  std::string kernel;
  std::uint64_t launch = 0;      // Among those of all kernels, from 1. Only the plugin tells it.
  std::string reached;           // Of a barrier: "3 out of 16 work-items", if that is known.
  std::string heading, text;     // Oclgrind's own words, only ever to be quoted.
  std::vector<Access> accesses;  // Two for a race; never none.

  // A write to global memory, or two that race, and no atomic among them.
  bool is_plain_global_store() const {
    return space == Space::global && writes && !accesses.front().is_atomic &&
           !accesses.back().is_atomic;
  }
};

// Oclgrind's own, and those of the plugin's checks that stand in for Oclgrind's.
std::vector<KernelError> errors_among(const std::vector<simulator::Event>& events);

// Takes any bytes.
std::vector<KernelError> parse_oclgrind_log(const std::string& log);

}  // namespace tutor
