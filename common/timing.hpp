// --repeat, for the _fast programs: launch a kernel many times, and report how fast it ran.
#pragma once

#include <vector>

#include "common/opencl.hpp"
#include "common/options.hpp"

namespace common {

void add_repeat_option(Options& options);
size_t repeat_count(const Options& options);

// The middle value, or the mean of the middle two. There must be at least one.
double median(std::vector<double> values);

// Prints the median time of these finished launches, and the speed at which one of them moves
// `bytes`: those it must read plus those it must write.
void print_speed(const std::vector<cl_event>& launches, size_t bytes);

}  // namespace common
