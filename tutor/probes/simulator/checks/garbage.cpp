// Oclgrind clears local memory and variables, which no GPU does. This fills them with garbage.
#include <array>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

// Every word is large as an integer. As floats they are large and NaN by turns, since fmax passes
// over a NaN, and a product with 0 over anything else.
constexpr std::array<unsigned char, 8> garbage = {0x5A, 0x5A, 0x5A, 0x5A, 0x5A, 0x5A, 0xDA, 0x7F};

void spoil(const Memory* memory, size_t address) {
  const Memory::Buffer* buffer = memory->getBuffer(address);
  for (size_t i = 0; i < buffer->size; ++i) {
    buffer->data[i] = garbage[i % garbage.size()];
  }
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
