#include "tutor/instructor/authoring/constants.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

struct Interval {
  double low = -not_judged;
  double high = not_judged;

  bool is_empty() const { return !(low <= high); }
};

// Which of an output's values the constant stands for: an array's column, or a picture's channel.
struct Part {
  std::optional<int> column;  // Nothing: all of them.
  bool is_picture = false;

  // Sorted. A picture's alpha is no part of its whole, as it is seldom computed.
  std::vector<double> judged_values(const Expected& result, double& tolerance) const {
    std::vector<double> values;
    for (size_t i = 0; i < result.grid.values.size(); ++i) {
      const Place at = place_of(result.grid, i);
      const bool belongs =
          column ? (is_picture ? at.channel : at.x) == *column : !is_picture || at.channel != alpha;
      if (belongs && result.tolerance(i) != not_judged) {
        tolerance = result.tolerance(i);  // An own exercise's is the same for all.
        values.push_back(std::isnan(result.grid.values[i]) ? not_judged : result.grid.values[i]);
      }
    }
    std::sort(values.begin(), values.end());
    return values;
  }
};

// The constants that lie within `tolerance` of all but `outliers` of the sorted values.
Interval constants_near(const std::vector<double>& values, double tolerance, size_t outliers) {
  if (values.size() <= outliers) {
    return {};
  }
  Interval hull = {not_judged, -not_judged};
  for (size_t first = 0; first <= outliers; ++first) {
    const Interval one = {values[values.size() - 1 - outliers + first] - tolerance,
                          values[first] + tolerance};
    if (!one.is_empty()) {
      hull = {std::min(hull.low, one.low), std::max(hull.high, one.high)};
    }
  }
  return hull;
}

struct Constants {
  Interval passing;  // In every case.
  Interval exact;    // The same with no leeway at all: not empty if the solution's is constant.
  size_t values = 0;
};

Constants constants_for(const Part& part, const std::vector<Expected>& results) {
  const auto narrow = [](Interval& all, const Interval& one) {
    all = {std::max(all.low, one.low), std::min(all.high, one.high)};
  };
  Constants constants;
  for (size_t i = 0; i < results.size() && !constants.passing.is_empty(); ++i) {
    double tolerance = 0;
    const std::vector<double> values = part.judged_values(results[i], tolerance);
    // A pixel is one outlier, however many of its colours are off.
    const size_t each = part.is_picture && !part.column ? alpha : 1;
    narrow(constants.passing, constants_near(values, tolerance, each * results[i].outliers.most));
    narrow(constants.exact, constants_near(values, 0, 0));
    constants.values += values.size();
  }
  return constants;
}

// 0 if that will do, as it is what a forgotten result tends to be.
std::string example_text(const Interval& passing) {
  return passing.low <= 0 && passing.high >= 0 ? "0"
                                               : number_text((passing.low + passing.high) / 2);
}

}  // namespace

std::optional<std::string> find_passing_constant(const OutputSection& output,
                                                 const std::vector<Expected>& results) {
  const bool is_picture = output.format->is_picture;
  const std::string remedy =
      cat("Lower the tolerance", output.outliers > 0 ? " or the share of outliers" : "");
  const Constants whole = constants_for({std::nullopt, is_picture}, results);
  if (!whole.passing.is_empty()) {
    return cat("A program that writes ", example_text(whole.passing), " all over ", output.name,
               " passes every case. ", whole.exact.is_empty() ? remedy + ", or add" : "Add",
               " cases whose results differ more.");
  }
  int columns = is_picture ? 4 : results.front().grid.width;  // Those that every case has.
  for (const Expected& result : results) {
    columns = is_picture ? columns : std::min(columns, result.grid.width);
  }
  constexpr int most_columns = 64;    // Further ones are a matrix's, and no fields of a record.
  constexpr size_t least_values = 8;  // Fewer may lie close together by luck.
  static constexpr std::array channels = {"red", "green", "blue", "alpha"};
  for (int column = 0; column < std::min(columns, most_columns); ++column) {
    const Constants one = constants_for({column, is_picture}, results);
    // One that is constant in the solution too, as alpha often is, has nothing to be computed.
    if (!one.passing.is_empty() && one.exact.is_empty() && one.values >= least_values) {
      return cat("A program that always writes ", example_text(one.passing), " in ",
                 is_picture ? cat("the ", channels.at(column), " channel") : cat("column ", column),
                 " of ", output.name, " passes every case. ", remedy,
                 is_picture ? "." : ", or give that column an [output NAME.npy] of its own.");
    }
  }
  return std::nullopt;
}

}  // namespace tutor
