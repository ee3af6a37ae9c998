// run_launches ROOT TABLE: runs every launch of the table once, for the plugin to count.
#include "tests/model/launches.hpp"

int main(int, char** argv) {
  model::Device device;
  for (const model::Launch& launch : model::read_launches(argv[1], argv[2])) {
    device.run(launch);
  }
}
