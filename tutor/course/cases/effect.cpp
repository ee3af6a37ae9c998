#include "tutor/course/cases/effect.hpp"

#include <cmath>

namespace tutor {
namespace {

// The new value of one channel, from its old one and the sum of R, G and B.
using Change = double (*)(double value, double sum);

Grid changed(const Grid& picture, Change change, const common::Roi& roi) {
  return make_like(picture, [&](int x, int y, int channel) {
    const double value = picture.at(x, y, channel);
    const double sum = picture.at(x, y, 0) + picture.at(x, y, 1) + picture.at(x, y, 2);
    return channel == alpha ? 255 : is_inside(roi, x, y) ? change(value, sum) : value;
  });
}

double grey(double, double sum) {
  return std::floor(sum / 3);
}

double negative(double value, double) {
  return 255 - value;
}

}  // namespace

Grid with_effect(const Grid& picture, const std::string& effect, const common::Roi& roi) {
  return changed(picture, effect == "negaposi" ? negative : grey, roi);
}

Case effect_case(Case test, const std::string& effect, const common::Roi& roi) {
  if (!effect.empty()) {
    test.options.insert(test.options.end(), {"--effect", effect});
  }
  test.expect = [=](const Case& self) { return eight_bit(with_effect(self.input(), effect, roi)); };
  const auto with = [&roi](Change change) {
    return [=](const Case& self) { return changed(self.input(), change, roi); };
  };
  test.mistakes = {
      {"wrong_effect", "This is the other effect. Create the kernel that --effect names.",
       with(effect == "negaposi" ? grey : negative)},
      {"narrow_sum", "The sum of the channels overflows a uchar. Add them as int.",
       with([](double, double sum) { return grey(0, std::fmod(sum, 256)); })},
      {"rounded_to_nearest", "The mean is rounded to nearest, but must be rounded down.",
       with([](double, double sum) { return sum / 3; })},
  };
  return test;
}

}  // namespace tutor
