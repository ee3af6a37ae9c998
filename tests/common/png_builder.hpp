// Builds PNG files byte by byte from the specification, sharing no code with the reader under test.
#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <vector>

inline std::string big_endian(std::uint32_t value, int size = 4) {
  std::string bytes;
  while (size-- > 0) {
    bytes += static_cast<char>(value >> 8 * size);
  }
  return bytes;
}

inline std::string chunk(const std::string& name, const std::string& data) {
  const std::string body = name + data;
  const auto* bytes = reinterpret_cast<const Bytef*>(body.data());
  return big_endian(data.size()) + body + big_endian(crc32(0, bytes, body.size()));
}

struct PngFile {
  enum ColourType { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

  int width = 1;
  int height = 1;
  ColourType type = grey;
  int depth = 8;
  bool interlaced = false;
  std::vector<int> samples = {0};  // If there are too few, the pixel data ends early.
  std::string extra_chunks;        // They go between the header and the pixels.

  int channels() const { return type == rgba ? 4 : type == rgb ? 3 : type == grey_alpha ? 2 : 1; }

  std::string bytes() const {
    const std::string raw = scanlines();
    uLongf size = compressBound(raw.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(raw.data()), raw.size());
    const std::string header = big_endian(width) + big_endian(height) + big_endian(depth, 1) +
                               big_endian(type, 1) + big_endian(interlaced ? 1 : 0, 3);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + extra_chunks +
           chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
  }

 private:
  struct Pass {
    int left, top, step_x, step_y;
  };

  std::string scanlines() const {
    const std::vector<Pass> adam7 = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                     {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    const size_t rows = samples.size() / channels() / width;
    std::string raw;
    for (const Pass& pass : interlaced ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) {
      for (size_t y = pass.top; y < rows && pass.left < width; y += pass.step_y) {
        raw += '\0' + scanline(pass, y);  // Filter 0 leaves the bytes as they are.
      }
    }
    return raw;
  }

  std::string scanline(const Pass& pass, size_t y) const {
    std::vector<bool> bits;
    for (int x = pass.left; x < width; x += pass.step_x) {
      for (int i = 0; i < channels() * depth; ++i) {
        const int sample = samples[(y * width + x) * channels() + i / depth];
        bits.push_back((sample >> (depth - 1 - i % depth) & 1) != 0);
      }
    }
    std::string line((bits.size() + 7) / 8, '\0');
    for (size_t i = 0; i < bits.size(); ++i) {
      line[i / 8] = static_cast<char>(line[i / 8] | (bits[i] ? 0x80 >> i % 8 : 0));
    }
    return line;
  }
};
