// The options of the opticalflow exercise, which io/flow.hpp declares.
#include <algorithm>

#include "common/io/flow.hpp"
#include "common/io/limits.hpp"
#include "common/options.hpp"

namespace common {
namespace {

// The bounds keep every value, and its product with a brightness, well inside a float.
float number_from(const Options& options, const std::string& name, const std::string& least) {
  const double value = options.number(name);
  if (value < std::stod(least) || value > 1e30) {
    options.reject(name, "from " + least + " to 1e30");
  }
  return static_cast<float>(value);
}

}  // namespace

void add_flow_options(Options& options) {
  options.add("scale", "X", "1", "multiplies the motion");
  options.add("offset", "N", "1", "how many pixels to each side the gradient looks");
  options.add("lambda", "X", "0.01", "damps the motion where the picture is flat");
  options.add("threshold", "X", "0", "a shorter motion becomes 0");
}

FlowSettings flow_settings(const Options& options) {
  const int offset = options.integers("offset")[0];
  if (offset < 1) {
    options.reject("offset", "at least 1");
  }
  // Any longer offset reads the same edge pixels, but x + offset could overflow.
  return {number_from(options, "scale", "1e-30"), std::min(offset, max_picture_side),
          number_from(options, "lambda", "0.0001"), number_from(options, "threshold", "0")};
}

}  // namespace common
