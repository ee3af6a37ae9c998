#include "tutor/probes/simulator/messages.hpp"

#include <algorithm>

namespace tutor::simulator {
namespace {

// The instructions of a kernel and of its helpers.
std::vector<Value> all_code_of(Value kernel) {
  std::vector<Value> functions = {kernel};
  std::vector<Value> code;
  for (size_t i = 0; i < functions.size(); ++i) {
    for (Block block = LLVMGetFirstBasicBlock(functions[i]); block != nullptr;
         block = LLVMGetNextBasicBlock(block)) {
      for (const Value instruction : instructions(block)) {
        code.push_back(instruction);
        const Value helper = called_helper(instruction);
        if (helper != nullptr && std::count(functions.begin(), functions.end(), helper) == 0) {
          functions.push_back(helper);
        }
      }
    }
  }
  return code;
}

}  // namespace

MessageKind message_of(Value instruction) {
  const auto is_global = [&](unsigned operand) {
    return points_into(LLVMGetOperand(instruction, operand), oclgrind::AddrSpaceGlobal);
  };
  if (opcode(instruction) == Opcode::load) {
    return LLVMGetVolatile(instruction) != 0 && is_global(0) ? MessageKind::look
                                                             : MessageKind::none;
  }
  if (opcode(instruction) == Opcode::store) {
    return LLVMGetVolatile(instruction) != 0 && is_global(1) ? MessageKind::publish
                                                             : MessageKind::none;
  }
  const std::string name = called_name(instruction);
  if (name.rfind("atom", 0) != 0 || called_helper(instruction) != nullptr || !is_global(0)) {
    return MessageKind::none;
  }
  if (LLVMGetFirstUse(instruction) == nullptr) {
    return MessageKind::publish;
  }
  // A call's last operand is its function.
  const Value last_argument = LLVMGetOperand(instruction, LLVMGetNumOperands(instruction) - 2);
  if (LLVMIsAConstantInt(last_argument) != nullptr &&
      LLVMConstIntGetZExtValue(last_argument) == 0) {
    return MessageKind::look;
  }
  const std::string operation = name.substr(name.find('_') + 1);
  return operation == "inc" || operation == "add" ? MessageKind::ticket : MessageKind::publish;
}

bool looks_at_other_groups(const oclgrind::Kernel& kernel) {
  const std::vector<Value> code = all_code_of(as_value(kernel.getFunction()));
  // A compare-and-swap loop begins with a volatile load too, and waits for nobody.
  const bool swaps = std::any_of(code.begin(), code.end(), [](Value instruction) {
    return called_name(instruction).find("cmpxchg") != std::string::npos;
  });
  return std::any_of(code.begin(), code.end(), [&](Value instruction) {
    return message_of(instruction) == MessageKind::look &&
           (!swaps || opcode(instruction) != Opcode::load);
  });
}

}  // namespace tutor::simulator
