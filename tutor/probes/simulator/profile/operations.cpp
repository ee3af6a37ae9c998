#include "tutor/probes/simulator/profile/operations.hpp"

#include <algorithm>
#include <map>

namespace tutor::simulator {
namespace {

bool begins_with_any(const std::string& name, std::initializer_list<const char*> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return name.rfind(prefix, 0) == 0; });
}

bool reads_memory(Value instruction) {
  return opcode(instruction) == Opcode::load ||
         begins_with_any(called_name(instruction), {"vload", "read_image", "atom"});
}

// The values that `user` makes from `value`: its own, a helper's parameter, or a helper's result.
std::vector<Value> made_from(Value value, Value user) {
  if (opcode(user) == Opcode::ret) {
    return users(LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)));
  }
  const Value helper = called_helper(user);
  if (helper == nullptr) {
    return {user};
  }
  std::vector<Value> parameters;
  for (unsigned i = 0; i < LLVMCountParams(helper); ++i) {
    if (LLVMGetOperand(user, i) == value) {
      parameters.push_back(LLVMGetParam(helper, i));
    }
  }
  return parameters;
}

}  // namespace

// From tests/model/rates.tsv. Each function stands for its relatives, whose names begin alike.
int extra_instructions(Value instruction) {
  static const std::map<std::string, int> by_prefix = {
      {"native_", 5}, {"half_", 5}, {"sqrt", 5}, {"rsqrt", 5}, {"exp", 7}, {"tanh", 13},
      {"log", 20},    {"sin", 21},  {"cos", 21}, {"atan", 35}, {"pow", 67}};
  const std::string name = called_helper(instruction) == nullptr ? called_name(instruction) : "";
  int each = opcode(instruction) == Opcode::float_divide ? 7 : 0;
  for (const auto& [prefix, extra] : by_prefix) {
    each = name.rfind(prefix, 0) == 0 ? extra : each;
  }
  return each == 0 ? 0 : each * static_cast<int>(oclgrind::getValueSize(instruction).second);
}

Operations::Operations(const std::vector<Value>& code) {
  std::vector<Value> pending;
  std::copy_if(code.begin(), code.end(), std::back_inserter(pending), reads_memory);
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (element_kind(value) != TypeKind::pointer && data_.insert(value).second) {
      for (const Value user : users(value)) {
        const std::vector<Value> made = made_from(value, user);
        pending.insert(pending.end(), made.begin(), made.end());
      }
    }
  }
}

int Operations::in(Value instruction) const {
  const std::string name = called_name(instruction);
  const bool is_function = !name.empty() && called_helper(instruction) == nullptr &&
                           !reads_memory(instruction) &&
                           !begins_with_any(name, {"convert_", "shuffle", "select"});
  const TypeKind kind = element_kind(instruction);
  const bool counts = (kind >= TypeKind::half && kind <= TypeKind::twice) ||
                      (kind == TypeKind::integer && data_.count(instruction) != 0);
  if (!counts || !(is_function || is_arithmetic(instruction))) {
    return 0;
  }
  if (name == "dot") {
    return 2 * oclgrind::getValueSize(LLVMGetOperand(instruction, 0)).second - 1;
  }
  const bool is_double = name == "fma" || begins_with_any(name, {"llvm.fmuladd", "mad"});
  return (is_double ? 2 : 1) * oclgrind::getValueSize(instruction).second +
         2 * extra_instructions(instruction);
}

}  // namespace tutor::simulator
