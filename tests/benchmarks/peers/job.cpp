#include "tests/benchmarks/peers/job.hpp"

#include <cmath>
#include <cstring>
#include <random>

#include "tutor/base/text.hpp"

namespace peers {

std::string Job::label() const {
  if (filter_width != 0) {
    return tutor::cat(program, " ", filter_width, "x", filter_width);
  }
  return degrees != 0 ? tutor::cat(program, " ", degrees) : program;
}

Data Job::input(int width, int height) const {
  std::mt19937_64 random(1);
  Data data;
  if (program == "pow2" || program == "columnsum") {
    data.array = common::Array({static_cast<size_t>(height), static_cast<size_t>(width)});
    for (float& value : data.array.values) {
      value = static_cast<float>(random() % 512) - 256;
    }
    return data;
  }
  data.picture = common::Picture(width, height, program == "grayscale" ? 3 : 4);
  std::vector<std::uint8_t>& bytes = data.picture.bytes;
  for (size_t i = 0; i < bytes.size(); i += 8) {
    const std::uint64_t eight = random();
    std::memcpy(&bytes[i], &eight, std::min<size_t>(8, bytes.size() - i));
  }
  return data;
}

common::Array Job::filter() const {
  std::mt19937 random(2);
  std::uniform_real_distribution<float> weight(-0.5F, 2.5F);
  const size_t width = filter_width;
  common::Array weights({width, width});
  for (float& value : weights.values) {
    value = weight(random) / static_cast<float>(width * width);
  }
  return weights;
}

Turn::Turn(const common::Picture& input, int degrees) {
  const double radians = degrees * std::acos(-1.0) / 180;
  const double cosine = std::cos(radians);
  const double sine = std::sin(radians);
  width = std::ceil(input.width * std::abs(cosine) + input.height * std::abs(sine) - 1e-6);
  height = std::ceil(input.height * std::abs(cosine) + input.width * std::abs(sine) - 1e-6);
  const double x = (input.width - 1) / 2.0;
  const double y = (input.height - 1) / 2.0;
  const double rows[2][3] = {{cosine, sine, (width - 1) / 2.0 - x * cosine - y * sine},
                             {-sine, cosine, (height - 1) / 2.0 + x * sine - y * cosine}};
  std::memcpy(matrix, rows, sizeof(matrix));
}

}  // namespace peers
