// Linked ahead of common/, this stands in for its PNG reader and writer. Compressing 256 MB of
// noise takes seconds, and would be most of the benchmark. A file is width, height and channels,
// then the samples.
#include <algorithm>
#include <array>
#include <fstream>

#include "common/io/file.hpp"
#include "common/io/picture.hpp"

namespace common {

using Header = std::array<int, 3>;

Picture read_rgba(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  Header header = {};
  file.read(reinterpret_cast<char*>(header.data()), sizeof(header));
  if (!file || (header[2] != 3 && header[2] != 4)) {
    refuse(path, "it is not one of the benchmark's raw pictures");
  }
  Picture stored(header[0], header[1], header[2]);
  if (!file.read(reinterpret_cast<char*>(stored.bytes.data()), stored.bytes.size())) {
    refuse(path, "it ends too early");
  }
  if (stored.channels == 4) {
    return stored;
  }
  Picture opaque(stored.width, stored.height, 4);
  for (size_t i = 0; i < opaque.bytes.size() / 4; ++i) {
    std::copy_n(&stored.bytes[3 * i], 3, &opaque.bytes[4 * i]);
    opaque.bytes[4 * i + 3] = 255;
  }
  return opaque;
}

void write_png(const std::string& path, const Picture& picture) {
  write_file(path, [&](std::FILE* file) {
    const Header header = {picture.width, picture.height, picture.channels};
    std::fwrite(header.data(), sizeof(header), 1, file);
    std::fwrite(picture.bytes.data(), 1, picture.bytes.size(), file);
  });
}

}  // namespace common
