#include "tutor/probes/simulator/checks/check.hpp"

#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

void Check::kernelBegin(const oclgrind::KernelInvocation* invocation) {
  kernel_ = invocation->getKernel()->getName();
  ++launch_;
}

void Check::memoryLoad(const Memory* memory, const WorkItem* item, size_t address, size_t size) {
  pass_on({memory, item, address, size, false, false});
}

void Check::memoryLoad(const Memory* memory, const WorkGroup*, size_t address, size_t size) {
  pass_on({memory, nullptr, address, size, false, false});
}

void Check::memoryStore(const Memory* memory, const WorkItem* item, size_t address, size_t size,
                        const uint8_t* data) {
  pass_on({memory, item, address, size, true, false, data});
}

void Check::memoryStore(const Memory* memory, const WorkGroup*, size_t address, size_t size,
                        const uint8_t* data) {
  pass_on({memory, nullptr, address, size, true, false, data});
}

void Check::memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp,
                             size_t address, size_t size) {
  pass_on({memory, item, address, size, false, true});
}

void Check::memoryAtomicStore(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp,
                              size_t address, size_t size) {
  pass_on({memory, item, address, size, true, true});
}

void Check::pass_on(const MemoryAccess& access) {
  if (access.memory->isAddressValid(access.address, access.size)) {
    accessed(access);
  }
}

Site Check::site(Value instruction) const {
  if (instruction == nullptr) {
    return {kernel_, launch_};
  }
  const SourceLine where = source_line(instruction);
  return {kernel_, launch_, where.file, where.line,
          static_cast<int>(LLVMGetDebugLocColumn(instruction))};
}

Access Check::describe(const ItemId& id, Value instruction) const {
  Access access = {id};
  access.is_group_copy = instruction == nullptr;
  if (instruction != nullptr) {
    const Site where = site(instruction);
    std::tie(access.file, access.line, access.column) =
        std::tie(where.file, where.line, where.column);
    const std::string name = called_name(instruction);
    access.is_atomic = name.rfind("atom", 0) == 0;
    access.is_compare_and_swap = access.is_atomic && name.find("cmpxchg") != std::string::npos;
    access.loads_vector = opcode(instruction) == Opcode::load &&
                          LLVMGetTypeKind(LLVMTypeOf(instruction)) == TypeKind::vector;
  }
  return access;
}

}  // namespace tutor::simulator
