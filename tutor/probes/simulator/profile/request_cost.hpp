// What one request costs on an NVIDIA GPU.
#pragma once

#include "tutor/report/profile.hpp"

namespace tutor::simulator {

struct Sector {
  Count number;         // Its address over sector_bytes.
  std::uint32_t bytes;  // A bit for each byte that is touched.
};

struct RequestCost {
  int lanes = 0;
  int addresses = 0;  // Different ones.
  int units = 0;      // Sectors, passes or rounds, as the request's kind has it.
  int fewest = 0;
  std::vector<Sector> sectors;  // In global memory.
  int cache_lines = 0;
  // Spread over so many cache lines that it is slow even if the cache holds them all.
  bool scattered = false;
};

RequestCost cost_of(const WarpRequest& request);

}  // namespace tutor::simulator
