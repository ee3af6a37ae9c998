#include "tutor/judging/output/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tutor {
namespace {

using FoundPattern = std::optional<Pattern>;

FoundPattern unchanged(const Evidence& evidence) {
  return equals_input(evidence.test, evidence.got)
             ? FoundPattern({Cause::unchanged, "The output is the input, unchanged."})
             : std::nullopt;
}

FoundPattern constant(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const size_t channels = got.channels;
  const bool is_constant =
      got.values.size() >= 8 * channels &&
      std::equal(got.values.begin() + channels, got.values.end(), got.values.begin());
  return is_constant ? FoundPattern({Cause::constant, "The output is the same everywhere."})
                     : std::nullopt;
}

// A pointer of the wrong type reads a float's bits as an integer.
FoundPattern bits_as_integers(const Evidence& evidence) {
  if (evidence.test.reference != Reference::computed ||
      evidence.test.inputs[0].format->is_picture || !is_telling(evidence.test)) {
    return std::nullopt;
  }
  Case altered = evidence.test;
  for (double& value : altered.inputs[0].grid.values) {
    const auto real = static_cast<float>(value);
    std::int32_t bits = 0;
    std::memcpy(&bits, &real, sizeof(bits));
    value = static_cast<float>(bits);
  }
  return altered.expect(altered).accepts(evidence.got)
             ? FoundPattern(
                   {Cause::bits_as_integers,
                    "This is the result for the input's bits read as integers. The input holds "
                    "floats: check the type of the kernel's pointer."})
             : std::nullopt;
}

FoundPattern not_a_number(const Evidence& evidence) {
  return evidence.all_wrong([&](size_t i) { return std::isnan(evidence.got.values[i]); })
             ? FoundPattern({Cause::not_a_number, "Every wrong value is NaN."})
             : std::nullopt;
}

FoundPattern negative_inputs(const Evidence& evidence) {
  if (evidence.test.inputs.empty()) {
    return std::nullopt;
  }
  const Grid& input = evidence.test.input();
  const bool fits =
      input.shape == evidence.got.shape && evidence.wrong.size() >= 6 &&
      evidence.all_wrong([&](size_t i) { return input.values[i] < 0; }) &&
      std::any_of(input.values.begin(), input.values.end(), [](double value) { return value > 0; });
  return fits ? FoundPattern(
                    {Cause::negative_inputs, "Only the results of negative inputs are wrong."})
              : std::nullopt;
}

FoundPattern rounding(const Evidence& evidence) {
  const bool slight = evidence.all_wrong([&](size_t i) {
    const double wanted = evidence.expected.grid.values[i];
    const double slack = evidence.test.output->is_picture ? 1 : 1e-3 * std::abs(wanted);
    return std::abs(evidence.got.values[i] - wanted) <= evidence.expected.tolerance(i) + slack;
  });
  return slight ? FoundPattern(
                      {Cause::rounding,
                       "Every wrong value is only just off, as from rounding the wrong way or "
                       "too early."})
                : std::nullopt;
}

FoundPattern wrapped(const Evidence& evidence) {
  const bool only_saturated = evidence.test.output->is_picture && evidence.wrong.size() >= 4 &&
                              evidence.all_wrong([&](size_t i) {
                                const double wanted = evidence.expected.grid.values[i];
                                return wanted == 0 || wanted == 255;
                              });
  return only_saturated
             ? FoundPattern({Cause::wrapped,
                             "Only values that should stop at 0 or 255 are wrong, as when they "
                             "wrap around."})
             : std::nullopt;
}

FoundPattern one_channel(const Evidence& evidence) {
  const auto channel_of = [&](size_t index) { return place_of(evidence.got, index).channel; };
  const int first = channel_of(evidence.wrong.front());
  if (evidence.got.channels == 1 || evidence.wrong.size() < 4) {
    return std::nullopt;
  }
  if (evidence.all_wrong([&](size_t index) { return channel_of(index) == first; })) {
    return Pattern{Cause::one_channel,
                   cat("Only ", channel_name(evidence.test, first), " is wrong.")};
  }
  if (evidence.wrong.size() >= 24 &&
      evidence.all_wrong([&](size_t index) { return channel_of(index) != 0; })) {
    return Pattern{Cause::first_channel_right,
                   cat("All of ", channel_name(evidence.test, 0),
                       " is right; the mistake is in the other channels.")};
  }
  return std::nullopt;
}

FoundPattern beyond_roi(const Evidence& evidence) {
  const std::optional<common::Roi>& roi = evidence.test.roi;
  if (!roi || evidence.got.shape != evidence.test.input().shape) {
    return std::nullopt;
  }
  const bool only_outside = evidence.all_wrong([&](size_t index) {
    const Place at = place_of(evidence.got, index);
    return !is_inside(*roi, at.x, at.y);
  });
  return only_outside ? FoundPattern({Cause::beyond_roi,
                                      "The ROI is right, but pixels outside it have changed."})
                      : std::nullopt;
}

// Names the smaller part: the lines that are right, or those after them.
std::string split_text(int right, int all, const std::string& line) {
  const bool few_wrong = 2 * right >= all;
  const int count = few_wrong ? all - right : right;
  return cat("Of ", count_of(all, line), ", only the ", few_wrong ? "last" : "first",
             count == 1 ? " is" : cat(" ", count, " are"), few_wrong ? " wrong." : " right.");
}

FoundPattern last_lines(const Evidence& evidence) {
  const Grid& got = evidence.got;
  const int first_row = evidence.least([](Place at) { return at.y; });
  const int first_column = evidence.least([](Place at) { return at.x; });
  // An ROI or an unjudged border is no pattern of the student's.
  const bool reaches_end =
      evidence.least([&](Place at) { return got.width - at.x + got.height - at.y; }) <= 3;
  if (reaches_end && first_row > 0 && evidence.test.output->stride == 1) {
    return Pattern{Cause::last_rows,
                   split_text(first_row, got.height, got.shape.size() == 1 ? "value" : "row")};
  }
  if (reaches_end && first_column > 0) {
    return Pattern{Cause::last_columns, split_text(first_column, got.width, "column")};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Pattern> find_pattern(const Case& test, const Expected& expected, const Grid& got) {
  if (got.shape != expected.grid.shape) {
    const bool swapped = got.width == expected.grid.height && got.height == expected.grid.width &&
                         got.width != got.height;
    return swapped ? Pattern{Cause::transposed, "Its width and height are swapped."}
                   : Pattern{Cause::wrong_size, ""};
  }
  const Evidence evidence = {test, expected, got, expected.wrong_indices(got)};
  // Those that reproduce the output come before those that only say where it is wrong.
  return first_fitting(evidence,
                       {unchanged, constant, find_rearrangement, bits_as_integers, negative_inputs,
                        not_a_number, rounding, one_channel, wrapped, beyond_roi, last_lines});
}

}  // namespace tutor
