// The accesses to local memory that NVIDIA's compiler saves and Oclgrind's does not.
#pragma once

#include <deque>

#include "tutor/probes/simulator/profile/sites.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::simulator {

struct Request {
  const AccessSite* site;
  bool in_declared_array;
  WarpRequest lanes;
};

// The local loads whose values a warp still holds.
class Registers {
 public:
  // Takes the requests of one stretch.
  void drop_known_loads(std::vector<Request>& requests);
  // At a barrier, and at the head of a loop.
  void forget() { loads_.clear(); }

 private:
  std::deque<Request> loads_;
};

// The compiler knows where a __local array lies, and joins accesses to neighbouring elements into
// one of up to 16 bytes. It moves no load past a store.
void join_local_neighbours(std::vector<Request>& requests);

}  // namespace tutor::simulator
