// The ways in which the simulator lets work-groups take turns. A finding names one by its index.
#pragma once

#include <vector>

#include "tutor/judging/case_run.hpp"

namespace tutor {

struct NamedSchedule {
  simulator::Schedule schedule;
  const char* words;   // They follow "In the simulator, ".
  const char* advice;  // For a wrong result that the schedules before it do not give.
  size_t items = small_group;
};

// The first that fails is reported.
extern const std::vector<NamedSchedule> schedules;

constexpr size_t in_order = 0, totals_only = 2;
extern const size_t wide_in_order, wide_schedule;  // The last two, whose groups are a warp wide.

bool is_in_order(size_t schedule);
Conditions conditions_for_schedule(size_t schedule);

}  // namespace tutor
