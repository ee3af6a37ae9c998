#include "tutor/probes/simulator/local_layout.hpp"

#include "tutor/probes/simulator/llvm.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

LocalLayout local_layout(const oclgrind::Kernel& kernel, const oclgrind::WorkGroup& group) {
  const oclgrind::Memory& memory = *group.getLocalMemory();
  LocalLayout layout;
  const auto place = [&](Value array, Count alignment, bool is_declared) {
    const size_t address = group.getLocalMemoryAddress(array);
    const Count start = (layout.bytes + alignment - 1) / alignment * alignment;
    layout.arrays[memory.extractBuffer(address)] = {start, is_declared};
    layout.bytes = start + memory.getBuffer(address)->size;
  };

  const Value function = as_value(kernel.getFunction());
  for (Value global = LLVMGetFirstGlobal(LLVMGetGlobalParent(function)); global != nullptr;
       global = LLVMGetNextGlobal(global)) {
    if (points_into(global, oclgrind::AddrSpaceLocal) &&
        name_of(global).rfind(kernel.getName() + ".", 0) == 0) {
      place(global, std::max(LLVMGetAlignment(global), 1U), true);
    }
  }
  for (unsigned i = 0; i < LLVMCountParams(function); ++i) {
    if (points_into(LLVMGetParam(function, i), oclgrind::AddrSpaceLocal)) {
      place(LLVMGetParam(function, i), 16, false);
    }
  }
  return layout;
}

}  // namespace tutor::simulator
