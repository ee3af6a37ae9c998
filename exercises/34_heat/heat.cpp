// heat: two buffers change places after each step, and the data never leaves the device.
#include <utility>

#include "common/common.hpp"
#include "common/timing.hpp"

int main(int argc, char** argv) try {
  common::Options options("heat", "Lets heat spread through a plate.");
  options.add_input("IN", "testcard.png");
  options.add("steps", "N", "100", "how many steps to take");
  options.add("rate", "R", "0.2", "how much of each difference evens out in a step");
  common::add_repeat_option(options);
  options.parse(argc, argv);
  const size_t repeats = common::repeat_count(options);
  const cl_int steps = options.integers("steps")[0];
  const auto rate = static_cast<cl_float>(options.number("rate"));
  if (steps < 0) {
    options.reject("steps", "at least 0");
  }
  if (rate <= 0 || rate > 0.25) {  // Beyond that, a step overshoots and the values grow for ever.
    options.reject("rate", "above 0 and at most 0.25");
  }

  const common::Array input = common::read_matrix(options.input());
  const cl_int width = input.columns();
  const cl_int height = input.rows();
  const size_t bytes = input.values.size() * sizeof(cl_float);
  common::Array output(input.shape);

  // This takes about 72 lines.
  TODO("all twelve steps: fill output from input", repeats, width, height, bytes);

  common::write_array(options.output(), output);
  std::printf("wrote: %s\n", options.output().c_str());
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
