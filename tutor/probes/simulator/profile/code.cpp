#include "tutor/probes/simulator/profile/code.hpp"

#include <algorithm>

#include "tutor/probes/simulator/profile/block_order.hpp"
#include "tutor/probes/simulator/profile/operations.hpp"

namespace tutor::simulator {
namespace {

bool is_barrier(Value instruction) {
  const std::string name = called_name(instruction);
  return name == "barrier" || name == "work_group_barrier" || name == "wait_group_events";
}

// Whether a GPU would have an instruction for it.
bool takes_time(Value instruction) {
  return opcode(instruction) != Opcode::phi && opcode(instruction) != Opcode::bit_cast &&
         called_name(instruction).rfind("llvm.lifetime", 0) != 0;
}

// The optimiser drops the line of an instruction that it makes out of two, as from both arms of an
// `if`. The nearest operand that has a line stands in.
SourceLine nearest_line(Value instruction) {
  std::vector<Value> near = {instruction};
  for (size_t i = 0; i < near.size() && i < 16; ++i) {
    if (LLVMIsAInstruction(near[i]) != nullptr) {
      if (SourceLine found = source_line(near[i]); found.line != 0) {
        return found;
      }
      const std::vector<Value> more = operands(near[i]);
      near.insert(near.end(), more.begin(), more.end());
    }
  }
  return {};
}

}  // namespace

Code::Code(Value kernel) {
  std::vector<Value> functions = {kernel};
  std::vector<Place> places;
  std::vector<Value> code;
  for (size_t i = 0; i < functions.size(); ++i) {
    for (const Place& place : block_order(functions[i])) {
      places.push_back(place);
      for (const Value instruction :
           place.ends_loop ? std::vector<Value>() : instructions(place.block)) {
        code.push_back(instruction);
        const Value helper = called_helper(instruction);
        if (helper != nullptr && std::count(functions.begin(), functions.end(), helper) == 0) {
          functions.push_back(helper);
        }
      }
    }
  }
  find_lines(code, source_line(kernel));

  const Operations operations(code);
  SiteFinder finder;
  int rank = 0;
  for (const Place& place : places) {
    if (place.ends_loop) {
      starts_.at(LLVMGetFirstInstruction(place.block))->rank_again = ++rank;
      continue;
    }
    bool begins = true;
    for (const Value instruction : instructions(place.block)) {
      if (begins) {
        stretches_.push_back({stretches_.size(), 0, ++rank});
        starts_[instruction] = &stretches_.back();
      }
      begins = is_barrier(instruction) || called_helper(instruction) != nullptr;
      ++stretches_.back().length;
      const bool returns =
          opcode(instruction) == Opcode::ret && LLVMGetBasicBlockParent(place.block) != kernel;
      stretches_.back().deepens = returns ? -1 : called_helper(instruction) != nullptr;
      LineWork& work = stretches_.back().work[line_of(instruction)];
      work.instructions += takes_time(instruction) + extra_instructions(instruction);
      work.function_instructions += extra_instructions(instruction);
      work.private_requests += private_sectors(instruction) != 0;
      work.private_sectors += private_sectors(instruction);
      work.operations += operations.in(instruction);
      work.barriers += is_barrier(instruction);
      work.image_requests += is_image_access(instruction);
      if (std::optional<AccessSite> found = finder.site_of(instruction)) {
        found->line = line_of(instruction);
        sites_[instruction] = *found;
      }
    }
  }
}

void Code::find_lines(const std::vector<Value>& code, const SourceLine& start) {
  std::map<std::pair<std::string, int>, int> indices;
  SourceLine last = start;
  for (const Value instruction : code) {
    if (SourceLine found = nearest_line(instruction); found.line != 0) {
      last = std::move(found);
    }
    const auto [entry, is_new] = indices.emplace(std::pair(last.file, last.line), lines_.size());
    if (is_new) {
      lines_.push_back(last);
    }
    line_indices_[instruction] = entry->second;
  }
}

const AccessSite* Code::site(Value instruction) const {
  const auto found = sites_.find(instruction);
  return found == sites_.end() ? nullptr : &found->second;
}

}  // namespace tutor::simulator
