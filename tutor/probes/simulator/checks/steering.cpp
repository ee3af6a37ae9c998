#include "tutor/probes/simulator/checks/steering.hpp"

#include <algorithm>
#include <set>

namespace tutor::simulator {
namespace {

// Of the function, and of those that it calls.
void collect_instructions(Value function, std::set<Value>& functions, std::vector<Value>& all) {
  if (!functions.insert(function).second) {
    return;
  }
  for (Block block = LLVMGetFirstBasicBlock(function); block != nullptr;
       block = LLVMGetNextBasicBlock(block)) {
    for (const Value instruction : instructions(block)) {
      all.push_back(instruction);
      if (const Value helper = called_helper(instruction)) {
        collect_instructions(helper, functions, all);
      }
    }
  }
}

bool is_shared_pointer(Value value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == TypeKind::pointer &&
         !points_into(value, oclgrind::AddrSpacePrivate);
}

Value variable_of(Value pointer) {
  while (opcode(pointer) == Opcode::element_pointer || opcode(pointer) == Opcode::bit_cast) {
    pointer = LLVMGetOperand(pointer, 0);
  }
  return pointer;
}

// Marks values, and the variables and helpers that hold or return them, until nothing changes.
class Spread {
 public:
  bool steers(const std::vector<Value>& all) {
    size_t before = 0;
    do {
      before = marked_.size();
      if (std::any_of(all.begin(), all.end(), [&](Value each) { return steers(each); })) {
        return true;
      }
    } while (before != marked_.size());
    return false;
  }

 private:
  bool has(Value value) const { return marked_.count(value) != 0; }

  void mark_if(bool condition, Value value) {
    if (condition) {
      marked_.insert(value);
    }
  }

  bool steers_call(Value call, const std::vector<Value>& given) {
    if (const Value helper = called_helper(call)) {
      for (unsigned i = 0; i < LLVMCountParams(helper); ++i) {
        mark_if(has(given[i]) || has(variable_of(given[i])), LLVMGetParam(helper, i));
      }
      mark_if(has(helper), call);
      return false;
    }
    const std::string name = called_name(call);
    const auto is = [&](const char* start) { return name.rfind(start, 0) == 0; };
    if (is("llvm.mem")) {  // The copy of a structure.
      mark_if(is_shared_pointer(given[1]) || has(variable_of(given[1])), variable_of(given[0]));
      return false;
    }
    const bool takes_data =
        std::any_of(given.begin(), given.end(), [&](Value v) { return has(v); });
    const bool reads = is("vload") || is("read_image");
    mark_if(takes_data || reads || is("atom"), call);
    return ((reads || is("async")) && takes_data) ||
           ((is("vstore") || is("write_image")) && has(given[1]));
  }

  bool steers(Value instruction) {
    const std::vector<Value> given = operands(instruction);
    const auto any_from = [&](size_t first) {
      return std::any_of(given.begin() + first, given.end(), [&](Value v) { return has(v); });
    };
    switch (opcode(instruction)) {
      case Opcode::branch:
      case Opcode::choose:
        return any_from(0);
      case Opcode::element_pointer:
        return any_from(1);
      case Opcode::call:
        return steers_call(instruction, given);
      case Opcode::load:
        mark_if(is_shared_pointer(given[0]) || has(variable_of(given[0])), instruction);
        return false;
      case Opcode::store: {
        const Value variable = variable_of(given[1]);
        const bool keeps = has(given[0]) && !is_shared_pointer(given[1]);
        mark_if(keeps, variable);
        return keeps && opcode(variable) != Opcode::allocate;  // Where it went is not known.
      }
      case Opcode::ret:
        mark_if(any_from(0), LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
        return false;
      default:
        mark_if(any_from(0), instruction);
        return has(instruction) && is_shared_pointer(instruction);
    }
  }

  std::set<Value> marked_;
};

}  // namespace

bool is_steered_by_data(Value kernel) {
  std::set<Value> functions;
  std::vector<Value> all;
  collect_instructions(kernel, functions, all);
  return Spread().steers(all);
}

}  // namespace tutor::simulator
