// The C++ library's scan and sort, on one of the host's cores.
#include <algorithm>
#include <numeric>

#include "tests/benchmarks/peers/patterns.hpp"

namespace peers {

std::vector<Result> run_standard_library(const std::string& job, const Arrays& inputs,
                                         const Settings& settings) {
  const std::vector<float>& input = inputs[0].values;
  Result result = {job == "scan" ? "std::inclusive_scan" : "std::sort", 0, {{}, inputs[0]}};
  std::vector<float>& output = result.output.array.values;
  if (job == "scan") {
    result.ms = host_median_ms(
        settings.repeats, [&] { std::inclusive_scan(input.begin(), input.end(), output.begin()); });
  } else if (job == "sort") {
    result.ms = host_median_ms(std::min(settings.repeats, 3), [&] {  // Each takes a second or more.
      output = input;
      std::sort(output.begin(), output.end());
    });
  } else {
    return {};
  }
  return {result};
}

}  // namespace peers
