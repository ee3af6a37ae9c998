// --repeat, for Parts 3 to 5: launch a kernel many times, and report how fast it ran.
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

// The same for a job that takes several launches and was done `repeats` times. Its time runs from
// the start of its first launch to the end of its last, so the gaps between them count.
void print_speed(const std::vector<cl_event>& launches, size_t repeats, size_t bytes);

// For a job whose time goes on arithmetic: GFLOP/s, where a multiply-add is two operations.
void print_arithmetic_speed(const std::vector<cl_event>& launches, double operations);

}  // namespace common
