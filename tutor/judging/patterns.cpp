#include "tutor/judging/patterns.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

using Found = std::optional<Pattern>;

struct Evidence {
  const Case& test;
  const Expected& expected;
  const Grid& got;
  std::vector<size_t> wrong;

  bool all_wrong(const std::function<bool(size_t index)>& holds) const {
    return std::all_of(wrong.begin(), wrong.end(), holds);
  }

  // The least that `measure` gives for a wrong value.
  int least(const std::function<int(Place)>& measure) const {
    int result = measure(place_of(got, wrong.front()));
    for (const size_t index : wrong) {
      result = std::min(result, measure(place_of(got, index)));
    }
    return result;
  }
};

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

Found unchanged(const Evidence& evidence) {
  return equals_input(evidence.test, evidence.got)
             ? Found({"unchanged", "The output is the input, unchanged."})
             : std::nullopt;
}

Found constant(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const size_t channels = got.channels;
  const bool is_constant =
      got.values.size() >= 8 * channels &&
      std::equal(got.values.begin() + channels, got.values.end(), got.values.begin());
  return is_constant ? Found({"constant", "The output is the same everywhere."}) : std::nullopt;
}

Found flipped(const Evidence& evidence) {
  const int right = evidence.got.width - 1;
  const int bottom = evidence.got.height - 1;
  const auto by = [&](bool flip_x, bool flip_y) {
    return is_rearranged(evidence.expected, evidence.got, [=](Place at) {
      return Place{flip_x ? right - at.x : at.x, flip_y ? bottom - at.y : at.y, at.channel};
    });
  };
  const char* how = by(true, false)   ? "flipped left to right"
                    : by(false, true) ? "upside down"
                    : by(true, true)  ? "turned by 180 degrees"
                                      : nullptr;
  return how != nullptr ? Found({"flipped", cat("The output is the expected one, ", how, ".")})
                        : std::nullopt;
}

Found axes_swapped(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const auto by_columns = [&](Place at) {  // Stored at x * height + y.
    const int flat = at.y * got.width + at.x;
    return Place{flat / got.height, flat % got.height, at.channel};
  };
  if (is_rearranged(evidence.expected, got, by_columns) ||
      is_rearranged(evidence.expected, got, transposed)) {
    return Pattern{
        "transposed",
        "The output is transposed: x and y are swapped. The index of (x, y) is y * width + x."};
  }
  return std::nullopt;
}

Found shifted(const Evidence& evidence) {
  for (const int dy : {0, 1, -1, 2, -2}) {
    for (const int dx : {0, 1, -1, 2, -2}) {
      const auto source = [=](Place at) { return Place{at.x - dx, at.y - dy, at.channel}; };
      if ((dx != 0 || dy != 0) && is_rearranged(evidence.expected, evidence.got, source)) {
        std::vector<std::string> moves;
        if (dx != 0) {
          moves.push_back(count_of(std::abs(dx), "column") +
                          (dx > 0 ? " to the right" : " to the left"));
        }
        if (dy != 0) {
          moves.push_back(count_of(std::abs(dy), "row") + (dy > 0 ? " down" : " up"));
        }
        return Pattern{"shifted",
                       cat("The output is the expected one, shifted ", join(moves, " and "), ".")};
      }
    }
  }
  return std::nullopt;
}

Found channels_swapped(const Evidence& evidence) {
  std::array<int, 4> order = {0, 1, 2, 3};
  while (evidence.got.channels == 4 && std::next_permutation(order.begin(), order.end())) {
    if (is_rearranged(evidence.expected, evidence.got, [&](Place at) {
          return Place{at.x, at.y, order[at.channel]};
        })) {
      std::vector<std::string> names(order.size());
      std::transform(order.begin(), order.end(), names.begin(),
                     [&](int channel) { return channel_name(evidence.test, channel); });
      return Pattern{"channels_swapped", cat("The channels are swapped: they come in the order ",
                                             join(names, ", "), ".")};
    }
  }
  return std::nullopt;
}

// Gives the reference the input as a wrong step would find it.
Found sheared(const Evidence& evidence) {
  const Grid& input = evidence.test.input();
  if (input.values.size() > 1 << 14 || input.height < 2) {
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
      return Pattern{"sheared",
                     cat("The output is sheared: the input's rows are taken to be ", step, " apart",
                         step == input.height ? ", which is its height" : "", ". They are ", width,
                         " apart.")};
    }
  }
  return std::nullopt;
}

Found rounding(const Evidence& evidence) {
  const bool slight = evidence.all_wrong([&](size_t i) {
    const double wanted = evidence.expected.grid.values[i];
    const double slack = evidence.test.output->is_picture ? 1 : 1e-3 * std::abs(wanted);
    return std::abs(evidence.got.values[i] - wanted) <= evidence.expected.tolerance(i) + slack;
  });
  return slight ? Found({"rounding",
                         "Every wrong value is only just off, as from rounding the wrong way or "
                         "too early."})
                : std::nullopt;
}

Found wrapped(const Evidence& evidence) {
  const bool only_saturated = evidence.test.output->is_picture && evidence.wrong.size() >= 4 &&
                              evidence.all_wrong([&](size_t i) {
                                const double wanted = evidence.expected.grid.values[i];
                                return wanted == 0 || wanted == 255;
                              });
  return only_saturated ? Found({"wrapped",
                                 "Only values that should stop at 0 or 255 are wrong, as when they "
                                 "wrap around."})
                        : std::nullopt;
}

Found one_channel(const Evidence& evidence) {
  const auto channel_of = [&](size_t index) { return place_of(evidence.got, index).channel; };
  const int first = channel_of(evidence.wrong.front());
  if (evidence.got.channels == 1 || evidence.wrong.size() < 4) {
    return std::nullopt;
  }
  if (evidence.all_wrong([&](size_t index) { return channel_of(index) == first; })) {
    return Pattern{"one_channel", cat("Only ", channel_name(evidence.test, first), " is wrong.")};
  }
  if (evidence.wrong.size() >= 24 &&
      evidence.all_wrong([&](size_t index) { return channel_of(index) != 0; })) {
    return Pattern{"first_channel_right", cat("All of ", channel_name(evidence.test, 0),
                                              " is right; the mistake is in the other channels.")};
  }
  return std::nullopt;
}

Found beyond_roi(const Evidence& evidence) {
  const std::vector<std::string>& options = evidence.test.options;
  const auto option = std::find(options.begin(), options.end(), "--roi");
  if (option == options.end() || evidence.got.shape != evidence.test.input().shape) {
    return std::nullopt;
  }
  const std::vector<std::string> parts = split(option[1], ',');
  const auto part = [&](size_t position) { return std::stoi(parts.at(position)); };
  const common::Roi roi = {part(0), part(1), part(2), part(3)};
  const bool only_outside = evidence.all_wrong([&](size_t index) {
    const Place at = place_of(evidence.got, index);
    return !is_inside(roi, at.x, at.y);
  });
  return only_outside
             ? Found({"beyond_roi", "The ROI is right, but pixels outside it have changed."})
             : std::nullopt;
}

// Names the smaller part: the lines that are right, or those after them.
std::string split_text(int right, int all, const std::string& line) {
  const bool few_wrong = 2 * right >= all;
  const int count = few_wrong ? all - right : right;
  return cat("Of ", count_of(all, line), ", only the ", few_wrong ? "last" : "first",
             count == 1 ? " is" : cat(" ", count, " are"), few_wrong ? " wrong." : " right.");
}

Found last_lines(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const int first_row = evidence.least([](Place at) { return at.y; });
  const int first_column = evidence.least([](Place at) { return at.x; });
  // An ROI or an unjudged border is no pattern of the student's.
  const bool reaches_end =
      evidence.least([&](Place at) { return got.width - at.x + got.height - at.y; }) <= 3;
  if (reaches_end && first_row > 0) {
    return Pattern{"last_rows",
                   split_text(first_row, got.height, got.shape.size() == 1 ? "value" : "row")};
  }
  if (reaches_end && first_column > 0) {
    return Pattern{"last_columns", split_text(first_column, got.width, "column")};
  }
  return std::nullopt;
}

Found border(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const int depth = 1 - evidence.least([&](Place at) {
    return -std::min({at.x, at.y, got.width - 1 - at.x, got.height - 1 - at.y});
  });
  const bool has_interior = got.width > 2 * depth + 1 && got.height > 2 * depth + 1;
  return has_interior ? Found({"border", cat("Only the border is wrong, up to ",
                                             count_of(depth, "pixel"), " deep.")})
                      : std::nullopt;
}

}  // namespace

std::optional<Pattern> find_pattern(const Case& test, const Expected& expected, const Grid& got) {
  if (got.shape != expected.grid.shape) {
    const bool swapped = got.width == expected.grid.height && got.height == expected.grid.width &&
                         got.width != got.height;
    return swapped ? Pattern{"transposed", "Its width and height are swapped."}
                   : Pattern{"wrong_size", ""};
  }
  const Evidence evidence = {test, expected, got, expected.wrong_indices(got)};
  // Those that reproduce the output come before those that only say where it is wrong.
  for (Found (*pattern)(const Evidence&) :
       {unchanged, constant, flipped, axes_swapped, shifted, channels_swapped, sheared, rounding,
        one_channel, wrapped, beyond_roi, last_lines, border}) {
    if (Found found = pattern(evidence)) {
      return found;
    }
  }
  return std::nullopt;
}

const Mistake* find_mistake(const Case& test, const Expected& expected, const Grid& got) {
  const bool same_shape = got.shape == expected.grid.shape;
  const std::function<double(size_t)> tolerance = [&](size_t index) {
    const double allowed = expected.tolerance(same_shape ? index : 0);
    // An array's tolerance is scaled to the right result, which the mistaken one may dwarf.
    return test.output->is_picture ? allowed
                                   : std::max(allowed, 1e-5 * std::abs(got.values[index]));
  };
  for (const Mistake& mistake : test.mistakes) {
    const Grid result = mistake.result(test);
    const Expected mistaken = {test.output->is_picture ? eight_bit(result).grid : result,
                               tolerance};
    // One that makes no difference in this case explains nothing.
    if (mistaken.accepts(got) && !expected.accepts(mistaken.grid)) {
      return &mistake;
    }
  }
  return nullptr;
}

bool equals_input(const Case& test, const Grid& got) {
  return !test.inputs.empty() && got.values == test.input().values;
}

std::string channel_name(const Case& test, int channel) {
  static constexpr std::array names = {"red", "green", "blue", "alpha"};
  return test.output->is_picture ? names.at(channel) : cat("channel ", channel);
}

}  // namespace tutor
