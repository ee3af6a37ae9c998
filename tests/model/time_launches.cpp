// time_launches ROOT > tests/model/rates.tsv: times the launches of rates.txt on the first
// platform's GPU, each with 16,384 times as many work-items, and prints the best of five runs.
#include <algorithm>
#include <cstdio>

#include "tests/model/launches.hpp"

int main(int, char** argv) {
  model::Device device;
  std::printf("# %s\nlaunch\tms\n", device.name().c_str());
  for (model::Launch launch : model::read_launches(argv[1], "rates.txt")) {
    launch.global_size[0] *= 16384;
    std::array<double, 5> times = {};
    for (double& ms : times) {
      device.run(launch, &ms);
    }
    std::printf("%s\t%.3f\n", launch.text.c_str(), *std::min_element(times.begin(), times.end()));
  }
}
