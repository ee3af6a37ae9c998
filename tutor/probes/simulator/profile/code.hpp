// A kernel and its helpers, cut into the stretches that a warp's lanes run together.
#pragma once

#include <deque>

#include "tutor/probes/simulator/profile/sites.hpp"

namespace tutor::simulator {

// What one lane does on one line when it runs a stretch.
struct LineWork {
  int instructions = 0;
  int operations = 0;
  int barriers = 0;
  int image_requests = 0;
  int function_instructions = 0;
  int private_requests = 0, private_sectors = 0;
};

// Instructions that run in a row: up to a branch, a helper's call or a barrier.
struct Stretch {
  size_t index = 0;
  int length = 0;
  int rank = 0;                  // Its place in block_order.
  int rank_again = 0;            // If it heads a loop: the place of a lane that has been round it.
  int deepens = 0;               // 1 if it ends by calling a helper, -1 if by returning from one.
  std::map<int, LineWork> work;  // By index into Code::lines.
};

class Code {
 public:
  explicit Code(Value kernel);

  const std::vector<SourceLine>& lines() const { return lines_; }
  const std::deque<Stretch>& stretches() const { return stretches_; }
  const Stretch& stretch_from(Value first) const { return *starts_.at(first); }
  // Null if its accesses are not modelled.
  const AccessSite* site(Value instruction) const;
  int line_of(Value instruction) const { return line_indices_.at(instruction); }

 private:
  void find_lines(const std::vector<Value>& code, const SourceLine& start);

  std::vector<SourceLine> lines_;
  std::deque<Stretch> stretches_;
  std::unordered_map<Value, Stretch*> starts_;
  std::unordered_map<Value, AccessSite> sites_;
  std::unordered_map<Value, int> line_indices_;
};

}  // namespace tutor::simulator
