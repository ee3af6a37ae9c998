// Oclgrind clears local memory and variables, which no GPU does. This fills them with garbage.
#include <cstring>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

// Large as a float and as an integer, so that it spoils a sum, but no NaN: 0 times it is still 0.
constexpr int garbage = 0x5A;

void spoil(const Memory* memory, size_t address) {
  const Memory::Buffer* buffer = memory->getBuffer(address);
  std::memset(buffer->data, garbage, buffer->size);
}

class Garbage : public Check {
 public:
  using Check::Check;

  void memoryAllocated(const Memory* memory, size_t address, size_t, cl_mem_flags,
                       const uint8_t*) override {
    if (memory->getAddressSpace() == oclgrind::AddrSpaceLocal) {
      spoil(memory, address);
    }
  }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const TypedValue& result) override {
    if (opcode(as_value(instruction)) == Opcode::allocate) {
      spoil(item->getPrivateMemory(), result.getPointer());
    }
  }
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_garbage(const oclgrind::Context* context) {
  return std::make_unique<Garbage>(context);
}

}  // namespace tutor::simulator
