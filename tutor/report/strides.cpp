#include "tutor/report/strides.hpp"

#include <algorithm>

namespace tutor {

std::optional<Count> usual_stride(const WarpRequest& request) {
  std::map<Count, int> votes;
  int pairs = 0;
  for (int lane = 1; lane < warp_size; ++lane) {
    const auto [low, high] = std::minmax(request.addresses[lane - 1], request.addresses[lane]);
    if (high != WarpRequest::idle) {
      ++votes[high - low];
      ++pairs;
    }
  }
  const auto most = std::max_element(votes.begin(), votes.end(),
                                     [](auto a, auto b) { return a.second < b.second; });
  return most != votes.end() && 2 * most->second >= pairs ? std::optional(most->first)
                                                          : std::nullopt;
}

Count row_to_pad(const WarpRequest& request) {
  constexpr Count shortest_row = 8;
  const Count stride = usual_stride(request).value_or(0);
  const Count elements = stride / request.width;
  const bool helps = request.width >= bank_bytes && elements >= shortest_row && elements % 2 == 0;
  return uses_banks(request.access) && helps ? stride : 0;
}

}  // namespace tutor
