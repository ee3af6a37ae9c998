// The settings of optical flow, and its result as an array or in colours.
#pragma once

#include <string>

#include "common/io/array.hpp"
#include "common/io/picture.hpp"

namespace common {

class Options;

struct FlowSettings {
  float scale;
  int offset;
  float lambda;
  float threshold;
};

// --scale, --offset, --lambda and --threshold, and then their checked values.
void add_flow_options(Options& options);
FlowSettings flow_settings(const Options& options);

// Height × width × 4 zeros, for the motion to the right, left, down and up.
// Fails if the frames differ in size.
Array empty_flow(const Picture& prev, const Picture& curr);

// Direction as hue: red is to the right, and the hue turns clockwise. The fastest is brightest.
Picture colour_flow(const Array& flow);

// In colours to a .png, or else as an array.
void write_flow(const std::string& path, const Array& flow);

}  // namespace common
