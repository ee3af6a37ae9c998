#include "tutor/probes/simulator/profile/warp.hpp"

#include <algorithm>
#include <limits>

namespace tutor::simulator {
namespace {

constexpr int ranks_in_a_call = 1 << 20;

}  // namespace

void Warp::add_access(int lane_number, LaneAccess access) {
  Lane& lane = lanes_[lane_number];
  if (const unsigned vector = access.site->whole_vector) {
    access.address -= access.address % vector;
    access.size = vector;
    if (lane.accesses.size() > lane.accesses_before(lane.steps.size()) &&
        lane.accesses.back().access == access.access &&
        lane.accesses.back().address == access.address) {
      return;
    }
  }
  lane.accesses.push_back(access);
}

// Lanes inside a helper run before those that wait for its return.
void Warp::end_stretch(int lane_number, const Stretch& stretch, int call_depth) {
  Lane& lane = lanes_[lane_number];
  const bool goes_round = stretch.rank_again != 0 && !lane.steps.empty() &&
                          lane.steps.back().stretch->rank >= stretch.rank;
  const int rank = goes_round ? stretch.rank_again : stretch.rank;
  lane.steps.push_back({&stretch, static_cast<std::uint32_t>(lane.accesses.size()),
                        rank - ranks_in_a_call * call_depth, goes_round});
}

std::vector<int> Warp::hindmost_lanes() const {
  std::vector<int> hindmost;
  hindmost.reserve(warp_size);
  int lowest = std::numeric_limits<int>::max();
  for (int i = 0; i < warp_size; ++i) {
    const Lane& lane = lanes_[i];
    if (lane.played < lane.steps.size() && lane.steps[lane.played].position <= lowest) {
      if (lane.steps[lane.played].position < lowest) {
        lowest = lane.steps[lane.played].position;
        hindmost.clear();
      }
      hindmost.push_back(i);
    }
  }
  return hindmost;
}

// All lanes run the same instructions here, so their n-th accesses belong together.
void Warp::play_step(const std::vector<int>& active, Tally& tally) {
  const Lane& leader = lanes_[active.front()];
  const Step& step = leader.steps[leader.played];
  tally.add_run(*step.stretch, active.size());
  if (step.goes_round) {
    tally.end_turn();
  }

  std::vector<Request> requests;
  const size_t start = leader.accesses_before(leader.played);
  for (size_t n = 0; start + n < step.accesses_end; ++n) {
    const LaneAccess& first = leader.accesses[start + n];
    for (std::uint32_t done = 0; done < first.size; done += requests.back().lanes.width) {
      WarpRequest request = {first.access, first.site->widest};
      while (done + request.width > first.size) {
        request.width /= 2;
      }
      request.is_merged = first.site->merges_lanes;
      request.addresses.fill(WarpRequest::idle);
      for (const int i : active) {
        const Lane& lane = lanes_[i];
        const size_t own = lane.accesses_before(lane.played) + n;
        if (own < lane.steps[lane.played].accesses_end) {
          request.addresses[i] = lane.accesses[own].address + done;
        }
      }
      requests.push_back({first.site, first.in_declared_array, request});
    }
  }
  if (step.stretch->rank_again != 0) {
    registers_.forget();
  }
  registers_.drop_known_loads(requests);
  join_local_neighbours(requests);
  for (const Request& request : requests) {
    tally.add_request(request.site->line, request.lanes);
  }
}

void Warp::play_back(Tally& tally) {
  for (std::vector<int> active = hindmost_lanes(); !active.empty(); active = hindmost_lanes()) {
    play_step(active, tally);
    for (const int i : active) {
      ++lanes_[i].played;
    }
  }
  tally.end_warp();
  registers_.forget();
  for (Lane& lane : lanes_) {
    lane.steps.clear();
    lane.accesses.clear();
    lane.played = 0;
  }
}

}  // namespace tutor::simulator
