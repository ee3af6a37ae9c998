#include "tutor/course/cases/rays.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tutor {
namespace {

using Vector = std::array<double, 3>;

Vector moved(const Vector& point, const Vector& direction, double distance) {
  return {point[0] + distance * direction[0], point[1] + distance * direction[1],
          point[2] + distance * direction[2]};
}

struct Ray {
  Vector entry, forward;
  double length;  // Negative for a miss.

  int steps(double leeway = 0) const {
    return static_cast<int>(std::ceil(100 * std::max(length, 0.0) - 1e-3 + leeway));
  }
};

// Through the point (x, y) of the picture, and the unit cube grown by `margin` on every side.
Ray ray_at(const View& view, double x, double y, double margin = 0) {
  const double yaw = view.yaw * std::acos(-1.0) / 180;
  const double pitch = view.pitch * std::acos(-1.0) / 180;
  const Vector f = {std::sin(yaw) * std::cos(pitch), std::sin(pitch),
                    std::cos(yaw) * std::cos(pitch)};
  const Vector r = {std::cos(yaw), 0, -std::sin(yaw)};
  const Vector down = {f[1] * r[2] - f[2] * r[1], f[2] * r[0] - f[0] * r[2],
                       f[0] * r[1] - f[1] * r[0]};
  const double pixel = std::sqrt(3.0) / std::min(view.size.width, view.size.height);
  const Vector origin = moved(moved({0.5, 0.5, 0.5}, r, (x - view.size.width / 2.0) * pixel), down,
                              (y - view.size.height / 2.0) * pixel);
  double first = -1;  // No point of the cube is further than this from the picture's plane.
  double last = 1;
  for (size_t axis = 0; axis < 3; ++axis) {
    const double to_middle = 0.5 - origin[axis];
    if (std::abs(f[axis]) > 1e-12) {
      const double reach = (0.5 + margin) / std::abs(f[axis]);
      first = std::max(first, to_middle / f[axis] - reach);
      last = std::min(last, to_middle / f[axis] + reach);
    } else if (std::abs(to_middle) > 0.5 + margin) {
      return {origin, f, -1};
    }
  }
  return {moved(origin, f, first), f, last - first};
}

// The two entries of a table of `count` around `position`, and the share of the second.
struct Between {
  std::array<size_t, 2> entries;
  double share;
};

Between neighbours_of(double position, size_t count, bool blends) {
  const double inside = std::clamp(position, 0.0, count - 1.0);
  const auto low = static_cast<size_t>(inside);
  return {{low, std::min(low + 1, count - 1)}, blends ? inside - low : 0};
}

double value_at(const Grid& volume, const Vector& point, const Marching& how) {
  const auto along = [&](size_t axis) {
    const size_t count = volume.shape[2 - axis];
    return neighbours_of(point[axis] * count - (how.blends_voxels ? how.voxel_centre : 0), count,
                         how.blends_voxels);
  };
  const std::array<Between, 3> cell = {along(0), along(1), along(2)};
  double sum = 0;
  for (size_t corner = 0; corner < 8; ++corner) {
    double weight = 1;
    size_t index = 0;
    for (size_t axis = 3; axis-- > 0;) {
      const size_t side = corner >> axis & 1;
      weight *= side == 1 ? cell[axis].share : 1 - cell[axis].share;
      index = index * volume.shape[2 - axis] + cell[axis].entries[side];
    }
    sum += weight * volume.values[index];
  }
  return sum;
}

double shading_at(const Grid& volume, const Vector& point, const Vector& forward) {
  double facing = 0;
  double steepness = 0;
  for (size_t axis = 0; axis < 3; ++axis) {
    Vector voxel = {};
    voxel[axis] = 1.0 / volume.shape[2 - axis];
    const double slope = (value_at(volume, moved(point, voxel, 1), {}) -
                          value_at(volume, moved(point, voxel, -1), {})) /
                         (2 * voxel[axis]);
    facing += slope * forward[axis];
    steepness += slope * slope;
  }
  return (1 + std::abs(facing)) / (1 + std::sqrt(steepness));
}

// From 0 to 255, and beyond.
Vector march(const Grid& volume, const Grid& transfer, const Ray& ray, int steps, bool shade,
             const Marching& how) {
  Vector colour = {};
  double visible = 1;
  for (int step = 0; step < steps && visible >= how.least_visible; ++step) {
    const double delta = ray.length / steps;
    const double along = (step + how.step_middle) * delta;
    const Vector point =
        moved(ray.entry, ray.forward, how.front_to_back ? along : ray.length - along);
    const Between rows = neighbours_of(value_at(volume, point, how) * (transfer.height - 1),
                                       transfer.height, how.blends_rows);
    const auto matter = [&](size_t part) {
      return (1 - rows.share) * transfer.values[4 * rows.entries[0] + part] +
             rows.share * transfer.values[4 * rows.entries[1] + part];
    };
    const double dimmed = visible * std::pow(std::clamp(matter(3), how.least_passed, 1.0), delta);
    const double shading = shade ? shading_at(volume, point, ray.forward) : 1;
    colour = moved(colour, {matter(0), matter(1), matter(2)},
                   255 * (how.dims_first ? dimmed : visible) * shading * delta);
    visible = dimmed;
  }
  return colour;
}

}  // namespace

Grid cast_rays(const Grid& volume, const Grid& transfer, const View& view, const Marching& how) {
  Vector colour = {};
  return make_grid(view.size.width, view.size.height, 4, [&](int x, int y, int channel) {
    if (channel == 0) {
      const Ray ray = ray_at(view, x + how.pixel_centre, y + how.pixel_centre);
      colour = march(volume, transfer, ray, ray.steps(), view.shade, how);
    }
    return channel == alpha ? 255 : colour[channel];
  });
}

Expected expect_rays(const Grid& volume, const Grid& transfer, const View& view) {
  constexpr double levels = 2;
  Expected expected = eight_bit(cast_rays(volume, transfer, view), levels);
  expected.also_accepts = [=](const Grid& got, size_t index) {
    const Place place = place_of(got, index);
    const auto ray_with = [&](double margin) {
      return ray_at(view, place.x + 0.5, place.y + 0.5, margin);
    };
    const Ray ray = ray_with(0);
    const auto fits = [&](int steps) {
      if (place.channel == alpha || steps == ray.steps()) {
        return false;
      }
      const double value = march(volume, transfer, ray, steps, view.shade, {})[place.channel];
      return std::abs(got.values[index] - std::round(std::min(value, 255.0))) <= levels;
    };
    const bool on_silhouette = ray_with(1e-5).length > 0 && ray_with(-1e-5).length <= 0;
    return on_silhouette || fits(ray.steps(-5e-4)) || fits(ray.steps(5e-4));
  };
  return expected;
}

}  // namespace tutor
