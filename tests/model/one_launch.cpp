// one_launch ITEMS BODY: launches a kernel with that body, on a buffer `data` of 65,536 floats.
// With 0 items it launches nothing, and with fewer it crashes.
#include <cstdlib>

#include "tests/model/launches.hpp"

int main(int, char** argv) {
  const long items = std::atol(argv[1]);
  if (items < 0) {
    std::abort();
  }
  if (items == 0) {
    return 0;
  }
  model::Launch launch = {"", "one_launch.cl", "", "one"};
  std::ofstream(launch.file) << "__kernel void one(__global float* data) {\n" << argv[2] << "\n}\n";
  launch.global_size[0] = items;
  launch.local_size[0] = 64;
  launch.arguments = {model::parse_argument("global")};
  model::Device().run(launch);
}
