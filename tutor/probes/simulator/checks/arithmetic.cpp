// Finds what a kernel computes in vain whatever its task: integer results that OpenCL C leaves
// undefined, and ids in a dimension that the range lacks.
#include <algorithm>
#include <unordered_map>

#include "tutor/probes/simulator/checks/anomalies.hpp"

namespace tutor::simulator {
namespace {

bool can_overflow(Value value) {
  return opcode(value) == Opcode::add || opcode(value) == Opcode::subtract ||
         opcode(value) == Opcode::multiply;
}

// Hashes and random numbers overflow on purpose. An index or a long is meant to be exact.
bool is_widened(Value value) {
  const std::vector<Value> all = users(value);
  return std::any_of(all.begin(), all.end(), [](Value user) {
    return opcode(user) == Opcode::sign_extend || (can_overflow(user) && is_widened(user));
  });
}

// LLVM's C interface tells of the mark for signed arithmetic only in print.
bool is_signed(Value instruction) {
  char* text = LLVMPrintValueToString(instruction);
  const bool has_mark = std::strstr(text, " nsw ") != nullptr;
  LLVMDisposeMessage(text);
  return has_mark;
}

std::string signed_overflow_in(const WorkItem* item, Value instruction) {
  const std::int64_t a = item->getOperand(LLVMGetOperand(instruction, 0)).getSInt();
  const std::int64_t b = item->getOperand(LLVMGetOperand(instruction, 1)).getSInt();
  const Opcode code = opcode(instruction);
  const std::int64_t exact = code == Opcode::add ? a + b : code == Opcode::subtract ? a - b : a * b;
  return exact == static_cast<std::int32_t>(exact)
             ? ""
             : std::to_string(a) + operator_text(code) + std::to_string(b);
}

std::string operand_beyond_24_bits(const WorkItem* item, Value call) {
  const bool is_unsigned = name_of(LLVMGetCalledValue(call)).find('j') != std::string::npos;
  for (const unsigned operand : {0U, 1U}) {
    const TypedValue value = item->getOperand(LLVMGetOperand(call, operand));
    for (unsigned i = 0; i < value.num; ++i) {
      const std::int64_t number = is_unsigned ? value.getUInt(i) : value.getSInt(i);
      if (number < -(1 << 23) || number >= (is_unsigned ? 1 << 24 : 1 << 23)) {
        return called_name(call) + " is given " + std::to_string(number);
      }
    }
  }
  return "";
}

class ArithmeticCheck : public Check {
 public:
  using Check::Check;

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    dimensions_ = invocation->getWorkDim();
  }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* executed,
                           const TypedValue& result) override {
    const Value instruction = as_value(executed);
    if (opcode(instruction) != Opcode::call && !can_overflow(instruction)) {
      return;
    }
    const auto [entry, is_new] = roles_.try_emplace(instruction);
    Role& role = entry->second = is_new ? role_of(instruction, result) : entry->second;
    if (role == Role::id) {
      const unsigned dimension = item->getOperand(LLVMGetOperand(instruction, 0)).getUInt();
      if (dimension >= dimensions_) {
        report(event::AbsentDimension{site(instruction), dimension});
        role = Role::none;
      }
    } else if (role != Role::none) {
      const bool is_24_bit = role == Role::product_24;
      const std::string clause = is_24_bit ? operand_beyond_24_bits(item, instruction)
                                           : signed_overflow_in(item, instruction);
      if (!clause.empty() && (is_24_bit || is_signed(instruction))) {
        report(event::UndefinedArithmetic{site(instruction), is_24_bit, clause});
      }
      role = clause.empty() ? role : Role::none;
    }
  }

 private:
  enum class Role { none, id, product_24, widened };

  static Role role_of(Value instruction, const TypedValue& result) {
    const std::string name = called_helper(instruction) == nullptr ? called_name(instruction) : "";
    if (name == "get_global_id" || name == "get_group_id") {
      return Role::id;
    }
    if (name == "mul24" || name == "mad24") {
      return Role::product_24;
    }
    const bool is_int = result.size == sizeof(cl_int) && result.num == 1;
    return can_overflow(instruction) && is_int && is_widened(instruction) ? Role::widened
                                                                          : Role::none;
  }

  std::unordered_map<Value, Role> roles_;  // An instruction is reported once.
  size_t dimensions_ = 0;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_arithmetic_check(const oclgrind::Context* context) {
  return std::make_unique<ArithmeticCheck>(context);
}

}  // namespace tutor::simulator
