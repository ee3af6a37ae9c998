#include "tutor/probes/simulator/checks/origins.hpp"

#include <algorithm>

namespace tutor::simulator {

Origin Origins::add(Node node) {
  if (is_full()) {
    return 0;
  }
  const Node& a = nodes_[node.a];
  const Node& b = nodes_[node.b];
  node.has_input =
      a.has_input || b.has_input || (node.link == Link::step && node.step.kind == Step::Kind::read);
  node.passed_local =
      a.passed_local || b.passed_local || (node.link == Link::local && node.has_input);
  node.passed_image = a.passed_image || b.passed_image || node.link == Link::image;
  node.uninitialised = a.uninitialised != 0 ? a.uninitialised : b.uninitialised;
  if (node.link == Link::step && node.step.kind == Step::Kind::uninitialised_read) {
    node.uninitialised = nodes_.size();
  }
  nodes_.push_back(node);
  return static_cast<Origin>(nodes_.size() - 1);
}

std::vector<Origins::Step> Origins::steps_to(Origin origin) const {
  enum Part : std::uint8_t { none, decides, flows };
  std::vector<Part> parts(origin + 1, none);
  parts[origin] = flows;
  std::vector<Step> steps;
  for (Origin at = origin; at > 0; --at) {  // A node is younger than those that it comes from.
    const Node& node = nodes_[at];
    const Part part = node.link == Link::decision ? std::min(parts[at], decides) : parts[at];
    for (const Origin earlier : {node.a, node.b}) {
      parts[earlier] = std::max(parts[earlier], part);
    }
    if (node.link == Link::step && part >= (node.step.kind == Step::Kind::read ? decides : flows)) {
      steps.push_back(node.step);
    }
  }
  return steps;
}

}  // namespace tutor::simulator
