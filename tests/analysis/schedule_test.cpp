// The order in which a schedule runs work-groups, on groups that only send messages.
#include "tutor/probes/simulator/schedule.hpp"

#include <gtest/gtest.h>

#include "tutor/analysis/kernel/events.hpp"

namespace tutor::simulator {
namespace {

using Order = Schedule::Order;
using Counted = Schedule::Counted;

// Each group sends these messages: t for a ticket, l for a look, and any other letter publishes.
// Returns them in the order in which they are sent, each after its group's number.
std::string messages_sent(const Schedule& schedule, size_t groups, const std::string& messages) {
  RunQueue queue(schedule, groups, 1);
  std::vector<size_t> reached(groups);
  std::string sent;
  while (!queue.is_empty()) {
    const size_t group = queue.running();
    size_t& next = reached[group];
    if (next > 0) {
      sent += std::to_string(group) + messages[next - 1] + " ";
    }
    if (next == messages.size()) {
      queue.remove(group);
    } else {
      const char letter = messages[next++];
      queue.reach(letter == 't'   ? MessageKind::ticket
                  : letter == 'l' ? MessageKind::look
                                  : MessageKind::publish);
    }
  }
  return sent;
}

TEST(Schedule, ThePlainOneRunsEachGroupToItsEnd) {
  EXPECT_EQ(messages_sent({}, 2, "tAlP"), "0t 0A 0l 0P 1t 1A 1l 1P ");
}

TEST(Schedule, ALateGroupHasDrawnItsTicket) {
  EXPECT_EQ(messages_sent({Order::second_is_last}, 4, "tA"), "0t 1t 2t 3t 0A 2A 3A 1A ");
  EXPECT_EQ(messages_sent({Order::first_is_last}, 3, "tA"), "0t 1t 2t 1A 2A 0A ");
  EXPECT_EQ(messages_sent({Order::reversed}, 3, "tAl"), "0t 1t 2t 2A 2l 1A 1l 0A 0l ");
  EXPECT_EQ(messages_sent({Order::second_is_last}, 1, "tA"), "0t 0A ");
}

TEST(Schedule, AHoldCountsFromTheStartOrFromTheFirstLook) {
  EXPECT_EQ(messages_sent({Order::forward, 2, Counted::publications}, 2, "ABlP"),
            "0A 1A 1B 1l 1P 0B 0l 0P ");
  EXPECT_EQ(messages_sent({Order::forward, 1, Counted::publications_after_a_look}, 2, "ABlP"),
            "0A 0B 0l 1A 1B 1l 1P 0P ");
  EXPECT_EQ(messages_sent({Order::last_is_first, 1, Counted::publications_after_a_look}, 3, "AlP"),
            "2A 2l 2P 0A 0l 1A 1l 1P 0P ");
}

TEST(Schedule, AGroupCanBeHeldBetweenTwoLooks) {
  EXPECT_EQ(messages_sent({Order::reversed, 2, Counted::looks}, 2, "AlBl"),
            "1A 1l 1B 0A 0l 0B 0l 1l ");
}

TEST(Schedule, TheRandomOneInterleavesAndLosesNothing) {
  const std::string messages = "t" + std::string(2000, 'A') + "P";
  std::string mixed = messages_sent({Order::random}, 4, messages);
  std::string plain = messages_sent({}, 4, messages);
  EXPECT_TRUE(mixed.find("0A 1A") != std::string::npos || mixed.find("1A 0A") != std::string::npos);
  std::sort(mixed.begin(), mixed.end());
  std::sort(plain.begin(), plain.end());
  EXPECT_EQ(mixed, plain);
}

TEST(Schedule, OnlyASingleLateGroupIsWaitedForAtLength) {
  const std::string waiting = std::string(RunQueue::most_looks + 9, 'l') + "P";
  const std::string gives_way = messages_sent({Order::reversed}, 2, waiting);
  EXPECT_LT(gives_way.find("0l"), gives_way.find("1P"));
  const std::string sits_out = messages_sent({Order::second_is_last}, 3, waiting);
  EXPECT_GT(sits_out.find("1l"), sits_out.find("2P"));
}

TEST(Schedule, LinesThatOnlyItRanAreJoinedAcrossThoseWithoutCode) {
  using Ranges = std::vector<std::pair<int, int>>;
  EXPECT_EQ(ranges_not_in({1, 2, 5, 7, 9, 12}, {1, 7, 10}), (Ranges{{2, 5}, {9, 9}, {12, 12}}));
  EXPECT_EQ(ranges_not_in({1}, {1, 2}), Ranges());
}

}  // namespace
}  // namespace tutor::simulator
