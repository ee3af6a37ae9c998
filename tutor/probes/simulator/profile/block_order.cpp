// Bourdoncle's weak topological order, built from its end.
#include "tutor/probes/simulator/profile/block_order.hpp"

#include <algorithm>
#include <limits>

namespace tutor::simulator {
namespace {

constexpr int unseen = 0;
constexpr int placed = std::numeric_limits<int>::max();

std::vector<Block> successors(Block block) {
  const Value terminator = LLVMGetBasicBlockTerminator(block);
  std::vector<Block> all(LLVMGetNumSuccessors(terminator));
  for (unsigned i = 0; i < all.size(); ++i) {
    all[i] = LLVMGetSuccessor(terminator, i);
  }
  return all;
}

struct Search {
  std::unordered_map<Block, int> numbers;
  std::vector<Block> open;
  std::vector<Place> reversed;
  int count = 0;

  // Returns the lowest number of an open block that this one leads to.
  int visit(Block block) {
    open.push_back(block);
    const int own = numbers[block] = ++count;
    int lowest = placed;
    for (const Block next : successors(block)) {
      lowest = std::min(lowest, numbers[next] == unseen ? visit(next) : numbers[next]);
    }
    if (lowest < own) {
      return lowest;
    }
    for (; open.back() != block; open.pop_back()) {
      numbers[open.back()] = unseen;
    }
    open.pop_back();
    numbers[block] = placed;
    if (lowest == own) {
      place_loop_body(block);
    }
    reversed.push_back({block, false});
    return placed;
  }

  void place_loop_body(Block head) {
    reversed.push_back({head, true});
    for (const Block next : successors(head)) {
      if (numbers[next] == unseen) {
        visit(next);
      }
    }
  }
};

}  // namespace

std::vector<Place> block_order(Value function) {
  Search search;
  search.visit(LLVMGetFirstBasicBlock(function));
  return {search.reversed.rbegin(), search.reversed.rend()};
}

}  // namespace tutor::simulator
