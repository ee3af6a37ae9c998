// What the fuzz targets share.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "common/io/array.hpp"

namespace fuzzing {

inline void require(bool holds, const char* promise) {
  if (!holds) {
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
  }
}

// The path of a nameless file, the same on every call, that now holds what `write` wrote.
template <typename Write>
std::string file_filled_by(const Write& write) {
  static std::FILE* const file = std::tmpfile();
  require(file != nullptr, "there is a scratch file");
  require(std::fseek(file, 0, SEEK_SET) == 0, "the scratch file can be rewound");
  write(file);
  require(ftruncate(fileno(file), std::ftell(file)) == 0, "the scratch file can be cut");
  require(std::fseek(file, 0, SEEK_SET) == 0, "the scratch file can be rewound");
  return "/dev/fd/" + std::to_string(fileno(file));
}

inline std::string file_holding(std::string_view bytes) {
  return file_filled_by([&](std::FILE* file) { std::fwrite(bytes.data(), 1, bytes.size(), file); });
}

inline void require_same(const common::Array& a, const common::Array& b) {
  const auto same = [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); };
  require(a.shape == b.shape, "the shape reads back");
  require(std::equal(a.values.begin(), a.values.end(), b.values.begin(), b.values.end(), same),
          "the values read back");
}

}  // namespace fuzzing
