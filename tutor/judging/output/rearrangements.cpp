#include <algorithm>
#include <array>
#include <cstdlib>

#include "tutor/judging/output/patterns.hpp"

namespace tutor {
namespace {

using FoundPattern = std::optional<Pattern>;

// Whether each value of `got` is the expected one from the place that `source` gives. Places
// outside prove nothing, so at least half must lie inside and be judged.
bool is_rearranged(const Expected& expected, const Grid& got,
                   const std::function<Place(Place)>& source) {
  size_t compared = 0;
  size_t judged = 0;
  for (size_t i = 0; i < got.values.size(); ++i) {
    if (got.shape == expected.grid.shape && expected.tolerance(i) == not_judged) {
      continue;
    }
    ++judged;
    const Place from = source(place_of(got, i));
    if (expected.grid.holds(from.x, from.y)) {
      const size_t index = expected.grid.index(from.x, from.y, from.channel);
      if (!expected.is_near(index, got.values[i])) {
        return false;
      }
      compared += expected.tolerance(index) == not_judged ? 0 : 1;
    }
  }
  return compared >= 8 && 2 * compared >= judged;
}

Place transposed(Place place) {
  return {place.y, place.x, place.channel};
}

FoundPattern flipped(const Evidence& evidence) {
  const int right = evidence.got.width - 1;
  const int bottom = evidence.got.height - 1;
  const auto by = [&](bool flip_x, bool flip_y) {
    return is_rearranged(evidence.expected, evidence.got, [=](Place at) {
      return Place{flip_x ? right - at.x : at.x, flip_y ? bottom - at.y : at.y, at.channel};
    });
  };
  const char* how = by(true, false) ? "flipped left to right"
                    : by(false, true)
                        ? (evidence.got.shape.size() == 1 ? "in reverse order" : "upside down")
                    : by(true, true) ? "turned by 180 degrees"
                                     : nullptr;
  return how != nullptr
             ? FoundPattern({Cause::flipped, cat("The output is the expected one, ", how, ".")})
             : std::nullopt;
}

FoundPattern axes_swapped(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const auto by_columns = [&](Place at) {  // Stored at x * height + y.
    const int flat = at.y * got.width + at.x;
    return Place{flat / got.height, flat % got.height, at.channel};
  };
  if (got.shape.size() > 1 && (is_rearranged(evidence.expected, got, by_columns) ||
                               is_rearranged(evidence.expected, got, transposed))) {
    return Pattern{
        Cause::transposed,
        "The output is transposed: x and y are swapped. The index of (x, y) is y * width + x."};
  }
  return std::nullopt;
}

FoundPattern shifted(const Evidence& evidence) {
  for (const int dy : {0, 1, -1, 2, -2}) {
    for (const int dx : {0, 1, -1, 2, -2}) {
      const auto source = [=](Place at) { return Place{at.x - dx, at.y - dy, at.channel}; };
      if ((dx != 0 || dy != 0) && is_rearranged(evidence.expected, evidence.got, source)) {
        std::vector<std::string> moves;
        if (dx != 0) {
          moves.push_back(count_of(std::abs(dx), "column") +
                          (dx > 0 ? " to the right" : " to the left"));
        }
        if (evidence.got.shape.size() == 1) {
          moves.push_back(count_of(std::abs(dy), "place") + (dy > 0 ? " later" : " earlier"));
        } else if (dy != 0) {
          moves.push_back(count_of(std::abs(dy), "row") + (dy > 0 ? " down" : " up"));
        }
        return Pattern{Cause::shifted,
                       cat("The output is the expected one, shifted ", join(moves, " and "), ".")};
      }
    }
  }
  return std::nullopt;
}

FoundPattern channels_swapped(const Evidence& evidence) {
  std::array<int, 4> order = {0, 1, 2, 3};
  while (evidence.got.channels == 4 && std::next_permutation(order.begin(), order.end())) {
    if (is_rearranged(evidence.expected, evidence.got, [&](Place at) {
          return Place{at.x, at.y, order[at.channel]};
        })) {
      std::vector<std::string> names(order.size());
      std::transform(order.begin(), order.end(), names.begin(),
                     [&](int channel) { return channel_name(evidence.test, channel); });
      return Pattern{
          Cause::channels_swapped,
          cat("The channels are swapped: they come in the order ", join(names, ", "), ".")};
    }
  }
  return std::nullopt;
}

// Gives the reference the input as a wrong step would find it.
FoundPattern sheared(const Evidence& evidence) {
  if (evidence.test.inputs.empty()) {
    return std::nullopt;
  }
  const Grid& input = evidence.test.input();
  // An instructor's solution may refuse an array that has been tampered with.
  const bool can_alter =
      evidence.test.reference == Reference::computed ||
      (evidence.test.reference == Reference::program && evidence.test.inputs[0].format->is_picture);
  if (input.values.size() > 1 << 14 || input.height < 2 || evidence.got.shape.size() < 2 ||
      !can_alter) {
    return std::nullopt;
  }
  const int width = input.width;
  for (const int step : {input.height, width - 1, width + 1, (width + 15) / 16 * 16}) {
    Case altered = evidence.test;
    const auto inside = [&](int x, int y) { return y * step + x < width * input.height; };
    const auto with_beyond = [&](double beyond) {
      altered.inputs[0].grid = make_like(input, [&](int x, int y, int channel) {
        return inside(x, y) ? input.values[input.index(y * step + x, 0, channel)] : beyond;
      });
      return altered.expect(altered);
    };
    // What depends on memory past the input's end cannot be predicted.
    Expected result = with_beyond(0);
    const Grid other = with_beyond(255).grid;
    result.tolerance = [&, own = result.tolerance](size_t i) {
      return result.grid.values[i] == other.values[i] ? own(i) : not_judged;
    };
    const auto same_place = [](Place at) { return at; };
    const bool explains = evidence.wrong.size() > 1 &&
                          std::any_of(evidence.wrong.begin(), evidence.wrong.end(),
                                      [&](size_t i) { return result.tolerance(i) != not_judged; });
    if (step != width && explains && is_rearranged(result, evidence.got, same_place)) {
      return Pattern{Cause::sheared,
                     cat("The output is sheared: the input's rows are taken to be ", step, " apart",
                         step == input.height ? ", which is its height" : "", ". They are ", width,
                         " apart.")};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Pattern> find_rearrangement(const Evidence& evidence) {
  return first_fitting(evidence, {flipped, axes_swapped, shifted, channels_swapped, sheared});
}

}  // namespace tutor
