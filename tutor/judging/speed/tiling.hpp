// Checks every value of a huge result at the cost of a small one.
//
// The huge input repeats one square tile. So does its result, away from the edges, and a small
// model with the same edges and one whole tile between them therefore has every value.
#pragma once

#include "tutor/judging/case_run.hpp"

namespace tutor {

class Tiling {
 public:
  Tiling(const TimedCase& timed, int side);

  // The case on the small input, under the name of the huge one.
  const Case& model() const { return model_; }
  const Expected& expected() const { return expected_; }

  // For a run of model() at the huge size.
  LargeFiles files() const;

  void write_input(const std::string& path) const;
  // Of the model's shape: wherever values of the huge result fall together, the worst of them.
  // A result of the wrong shape gives an empty grid.
  Grid read_output(const std::string& path) const;

 private:
  template <typename Value>
  void unfold(const Grid& small, int channels, std::vector<Value>& huge) const;
  template <typename Value>
  Grid fold(const std::vector<Value>& huge) const;

  int side_;
  std::vector<int> in_model_;  // For each row or column of the huge square.
  Case model_;
  Expected expected_;
};

}  // namespace tutor
