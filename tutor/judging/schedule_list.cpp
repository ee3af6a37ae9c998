#include "tutor/judging/schedule_list.hpp"

namespace tutor {
namespace {

using Order = simulator::Schedule::Order;
using Counted = simulator::Schedule::Counted;

constexpr const char* one_late_tile =
    "Check the fallback. It must compute the total of the late tile, and the look-back must then "
    "go on to the tile before that one, if there is one.";
constexpr const char* two_writes =
    "Between two writes, another group can look, or write there too. Put a flag and its whole "
    "value into one word, or write the whole value first.";
constexpr const char* two_writers =
    "A late tile's own group and the group that helps it may both publish, in either order, and "
    "their sums may round differently. Neither write may spoil the other.";

}  // namespace

// An endless wait must be found before anything else.
const std::vector<NamedSchedule> schedules = {
    {{Order::plain}, "", ""},
    {{Order::second_is_last},
     "work-group 1 was held back before it published anything, while all the others ran",
     one_late_tile},
    {{Order::forward, 1, Counted::publications_after_a_look},
     "each work-group was held back before it published its prefix, so the later ones found only "
     "totals",
     "Check the look-back. It must add every total, go on to the next window, and stop only at a "
     "prefix or after tile 0."},
    {{Order::reversed},
     "the work-groups ran in reverse order, so every earlier tile was late",
     "Check the fallback. Several tiles in a row can be late, tile 0 too, and what a group "
     "publishes for a late tile is only its total."},
    {{Order::forward, 2, Counted::publications},
     "each work-group was held back between its first two writes to the others",
     two_writes},
    {{Order::forward, 2, Counted::publications_after_a_look},
     "each work-group was held back between the first two writes after its first look",
     two_writes},
    {{Order::reversed, 1, Counted::publications_after_a_look},
     "each work-group found an earlier tile late, and was then held back until that tile had "
     "finished",
     two_writers},
    {{Order::last_is_first, 1, Counted::publications_after_a_look},
     "the last work-group ran first and found every tile late, and then the others published their "
     "totals",
     two_writers},
    {{Order::reversed, 2, Counted::looks},
     "each work-group was held back between its first two looks, until the earlier tiles had "
     "finished",
     "Another group can publish between two looks. Put a flag and its value into one word, or read "
     "the flag first."},
    {{Order::random},
     "the work-groups took turns at random, from one atomic to the next",
     "Another group can publish between any two of this group's atomics."},
    // The last in small groups, so that it falls on a sort's last pass, where an unstable order
    // shows most.
    {{Order::plain, 0, Counted::publications, true},
     "the work-items of each group ran in reverse order",
     "Work-items come to an atomic in no fixed order, so what it returns is not their rank. Work "
     "out a rank from the work-items' ids."},
    // In these two a group is wider than a look-back's window.
    {{Order::plain}, "", "", warp_size},
    {{Order::first_is_last},
     "work-group 0 was held back before it published anything, while all the others ran",
     one_late_tile,
     warp_size}};
const size_t wide_in_order = schedules.size() - 2, wide_schedule = schedules.size() - 1;

bool is_in_order(size_t schedule) {
  return schedule == in_order || schedule == wide_in_order;
}

Conditions conditions_for_schedule(size_t schedule) {
  Conditions conditions = without_luck();
  conditions.max_group = schedules.at(schedule).items;
  conditions.simulated->local_bytes = promised_local_bytes;
  conditions.simulated->schedules = {schedules.at(schedule).schedule};
  return conditions;
}

}  // namespace tutor
