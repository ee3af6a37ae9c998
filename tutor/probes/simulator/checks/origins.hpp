// Where values come from, as a graph that only grows.
#pragma once

#include <cstdint>
#include <vector>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {

// 0 is the origin of whatever depends on no memory: ids, arguments and constants.
using Origin = std::uint32_t;

class Origins {
 public:
  // Something that happened to a value. There are many, so it is small.
  struct Step {
    enum class Kind : std::uint8_t { read, reread, uninitialised_read, anomaly };

    Kind kind;
    std::uint32_t site;    // The caller's number for an instruction.
    std::uint32_t detail;  // The caller's too.
  };

  Origin join(Origin a, Origin b) { return a == 0 || a == b ? b : b == 0 ? a : add({a, b}); }
  Origin after(Origin a, const Step& step) { return add({a, 0, Link::step, step}); }
  // For what chose the way to a value without being part of it.
  Origin deciding(Origin a) { return a == 0 ? 0 : add({a, 0, Link::decision}); }
  Origin passing_local(Origin a) { return a == 0 ? 0 : add({a, 0, Link::local}); }
  Origin passing_image(Origin a) { return add({a, 0, Link::image}); }

  bool passed_local(Origin origin) const { return nodes_[origin].passed_local; }
  bool passed_image(Origin origin) const { return nodes_[origin].passed_image; }
  // The earliest read of uninitialised memory that led to it. Null if there is none.
  const Step* uninitialised_read(Origin origin) const {
    const Origin read = nodes_[origin].uninitialised;
    return read != 0 ? &nodes_[read].step : nullptr;
  }
  // Past a limit, origins are no longer told apart.
  bool is_full() const { return nodes_.size() >= most_nodes; }

  // The latest first. Of a decision, only the reads.
  std::vector<Step> steps_to(Origin origin) const;

 private:
  static constexpr size_t most_nodes = size_t{1} << 23;

  enum class Link : std::uint8_t { join, step, decision, local, image };
  struct Node {
    Origin a = 0, b = 0;
    Link link = Link::join;
    Step step = {};
    bool has_input = false, passed_local = false, passed_image = false;
    Origin uninitialised = 0;
  };

  Origin add(Node node);

  std::vector<Node> nodes_ = {Node()};
};

}  // namespace tutor::simulator
