// Decides which work-group of a launch runs. Groups can tell that only by their messages, so they
// take turns just before those. It reads no clock: a schedule is the same on every machine.
#pragma once

#include <algorithm>
#include <deque>
#include <numeric>
#include <optional>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

namespace tutor::simulator {

// What an instruction tells other work-groups, or learns from them, through global memory.
enum class MessageKind {
  none,
  ticket,   // Draws a number from a counter.
  look,     // A volatile load, or an atomic that only reads, such as atomic_or(p, 0).
  publish,  // A volatile store, or any other atomic.
};

// A launch runs in three rounds:
//   0. Each group runs up to its first look or publication. It has then drawn its ticket.
//   1. They go on in the given order, each until it ends or is held back.
//   2. Those that were held back go on, the last one first.
struct Schedule {
  enum class Order {
    plain,  // No rounds: each group ends before the next begins.
    forward,
    first_is_last,
    second_is_last,
    reversed,
    last_is_first,  // That one is not held back.
    random,         // Any group may take over at any message.
  };

  enum class Counted { publications, publications_after_a_look, looks };

  Order order = Order::plain;
  // If not 0, each group is held back before its first, second... of those counted.
  int held_at = 0;
  Counted counted = Counted::publications;
  // For the plain order: from one barrier to the next, a group's last work-item runs first.
  bool reverses_items = false;

  auto fields() { return std::tie(order, held_at, counted, reverses_items); }
};

class RunQueue {
 public:
  // Long waits, even bounded ones, are slow to simulate. So once a launch has made this many looks,
  // a group that looks lets the others run. Only a single late group is always waited for.
  static constexpr size_t most_looks = 50'000;

  RunQueue(const Schedule& schedule, size_t groups, unsigned seed)
      : schedule_(schedule), ready_(groups), progress_(groups), random_(seed) {
    std::iota(ready_.begin(), ready_.end(), 0);
    // std::shuffle differs between libraries.
    for (size_t i = 1; schedule.order == Order::random && i < groups; ++i) {
      std::swap(ready_[i], ready_[random_() % (i + 1)]);
    }
  }

  bool is_empty() const { return ready_.empty(); }
  size_t running() const { return ready_.front(); }

  // The running group is about to send this. Returns whether the schedule's `held_at` stops it.
  bool reach(MessageKind kind) {
    if (schedule_.order == Order::plain || (round_ == 0 && kind == MessageKind::ticket)) {
      return false;
    }
    const bool is_held = counts_up_to_hold(kind);
    const bool gives_way = kind == MessageKind::look && ++looks_ > most_looks && !late_group();
    if (round_ == 0 || is_held || gives_way) {
      held_.push_back(running());
      remove(running());
    } else if (schedule_.order == Order::random && left_in_turn_-- == 0) {
      std::swap(ready_.front(), ready_[random_() % ready_.size()]);
      // Some turns end at the next message, and some outlast a bounded wait.
      const size_t longest = size_t{1} << random_() % 11;
      left_in_turn_ = random_() % longest;
    }
    return is_held;
  }

  // For a group that has ended.
  void remove(size_t group) {
    ready_.erase(std::remove(ready_.begin(), ready_.end(), group), ready_.end());
    if (ready_.empty()) {
      begin_round();
    }
  }

 private:
  using Order = Schedule::Order;
  using Counted = Schedule::Counted;

  struct Progress {
    bool has_looked = false;
    int count = 0;
  };

  std::optional<size_t> late_group() const {
    if (schedule_.order != Order::first_is_last && schedule_.order != Order::second_is_last) {
      return std::nullopt;
    }
    return schedule_.order == Order::first_is_last ? 0 : 1;
  }

  bool counts_up_to_hold(MessageKind kind) {
    Progress& own = progress_[running()];
    own.has_looked |= kind == MessageKind::look;
    const Counted counted = schedule_.counted;
    if (kind != (counted == Counted::looks ? MessageKind::look : MessageKind::publish) ||
        (counted == Counted::publications_after_a_look && !own.has_looked)) {
      return false;
    }
    const bool is_spared =
        schedule_.order == Order::last_is_first && running() == progress_.size() - 1;
    return ++own.count == schedule_.held_at && !is_spared;
  }

  void begin_round() {
    ready_ = std::exchange(held_, {});
    if (++round_ > 1 || schedule_.order == Order::reversed) {
      std::reverse(ready_.begin(), ready_.end());
    } else if (const std::optional<size_t> late = late_group(); late && *late < ready_.size()) {
      std::rotate(ready_.begin() + *late, ready_.begin() + *late + 1, ready_.end());
    } else if (schedule_.order == Order::last_is_first && !ready_.empty()) {
      std::rotate(ready_.begin(), ready_.end() - 1, ready_.end());
    }
  }

  Schedule schedule_;
  std::deque<size_t> ready_, held_;  // The first that is ready runs.
  std::vector<Progress> progress_;
  std::minstd_rand random_;
  size_t round_ = 0, looks_ = 0, left_in_turn_ = 0;
};

}  // namespace tutor::simulator
