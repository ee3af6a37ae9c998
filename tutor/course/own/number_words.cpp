#include "tutor/course/own/number_words.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <iomanip>
#include <regex>
#include <sstream>

#include "tutor/base/text.hpp"
#include "tutor/course/own/case_line.hpp"

namespace tutor {
namespace {

constexpr std::string_view size_prefix = "size:";

// With enough decimals for some ten thousand different draws, and few enough to be typed again.
std::string drawn_value(double low, double high, Inputs& inputs) {
  const int decimals = std::max(4 - static_cast<int>(std::floor(std::log10(high - low))), 0);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << low + (high - low) * inputs.real(0, 1);
  return text.str();
}

std::string with_number(const std::string& part, Inputs& inputs) {
  const bool whole = starts_with(part, "integer:");
  if (!whole && !starts_with(part, "value:")) {
    return part;
  }
  static const std::regex integers(R"(integer:(-?\d{1,9})\.\.(-?\d{1,9}))");
  static const std::regex values(
      R"(value:(-?\d{1,9}(?:\.\d{1,12})?)\.\.(-?\d{1,9}(?:\.\d{1,12})?))");
  std::smatch range;
  if (!std::regex_match(part, range, whole ? integers : values) ||
      std::stod(range.str(1)) >= std::stod(range.str(2))) {
    refuse(cat("expected a range that goes upwards, such as ",
               whole ? "integer:1..9" : "value:-0.5..0.5", ", not ", part, ". For an array, write ",
               whole ? "integers:" : "values:", " with an s"));
  }
  return whole ? cat(inputs.integer(std::stoi(range.str(1)), std::stoi(range.str(2))))
               : drawn_value(std::stod(range.str(1)), std::stod(range.str(2)), inputs);
}

}  // namespace

std::vector<size_t> parse_shape(const std::string& text) {
  std::vector<size_t> shape;
  static const std::regex sides("[1-9][0-9]{0,17}(x[1-9][0-9]{0,17}){0,3}");
  if (std::regex_match(text, sides)) {
    for (const std::string& side : split(text, 'x')) {
      shape.push_back(std::stoull(side));
    }
  }
  return shape;
}

double size_of(const std::vector<size_t>& shape) {
  double size = 1;
  for (const size_t side : shape) {
    size *= static_cast<double>(side);
  }
  return size;
}

std::optional<Size> size_stated_in(const std::vector<std::string>& words, bool takes_option) {
  std::vector<size_t> sides;
  for (const std::string& word : words) {
    if (starts_with(word, size_prefix)) {
      const std::vector<size_t> more = parse_shape(word.substr(size_prefix.size()));
      if (more.empty()) {
        refuse(cat("expected size:N or size:WIDTHxHEIGHT, such as size:19x7, not ", word));
      }
      append(sides, more);
    }
  }
  const auto option = std::find(words.begin(), words.end(), "--size");
  if (sides.empty() && takes_option && words.end() - option > 1) {
    sides = parse_shape(option[1]);
  }
  if (sides.empty()) {
    return std::nullopt;
  }
  const double size = size_of(sides);
  if (size > INT_MAX) {
    refuse(cat("the case is too large: its size may be ", INT_MAX, " in all"));
  }
  const int width = sides.size() > 1 ? static_cast<int>(sides.front()) : 1;
  return Size{width, static_cast<int>(size) / width};
}

std::string with_numbers(const std::string& word, Inputs& inputs) {
  if (starts_with(word, size_prefix)) {
    return word.substr(size_prefix.size());
  }
  std::vector<std::string> parts = split(word + ",", ',');
  for (std::string& part : parts) {
    part = with_number(part, inputs);
  }
  return join(parts, ",");
}

}  // namespace tutor
