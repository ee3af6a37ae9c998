// run_launches ROOT: runs every launch of launches.txt once, for the plugin to count.
#include "tests/model/launches.hpp"

int main(int, char** argv) {
  model::Device device;
  for (const model::Launch& launch : model::read_launches(argv[1])) {
    device.run(launch);
  }
}
