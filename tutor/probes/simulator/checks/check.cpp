#include "tutor/probes/simulator/checks/check.hpp"

#include <fstream>
#include <mutex>

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/records.hpp"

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
                        const uint8_t*) {
  pass_on({memory, item, address, size, true, false});
}

void Check::memoryStore(const Memory* memory, const WorkGroup*, size_t address, size_t size,
                        const uint8_t*) {
  pass_on({memory, nullptr, address, size, true, false});
}

void Check::memoryAtomicLoad(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp,
                             size_t address, size_t size) {
  pass_on({memory, item, address, size, false, true});
}

void Check::memoryAtomicStore(const Memory* memory, const WorkItem* item, oclgrind::AtomicOp,
                              size_t address, size_t size) {
  pass_on({memory, item, address, size, true, true});
}

void Check::pass_on(const Access& access) {
  if (access.memory->isAddressValid(access.address, access.size)) {
    accessed(access);
  }
}

Sighting Check::sighting(Sight what, Value instruction) const {
  Sighting seen = {what, "", kernel_};
  seen.launch = launch_;
  if (instruction != nullptr) {
    const SourceLine where = source_line(instruction);
    seen.file = where.file;
    seen.line = where.line;
    seen.column = static_cast<int>(LLVMGetDebugLocColumn(instruction));
  }
  return seen;
}

void Check::report(const Sighting& sighting) {
  // Never destroyed, as a program may release its context in a static object's destructor.
  static auto* const file = new std::ofstream(std::getenv(checks_variable), std::ios::app);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  write_record(*file, sighting_record, sighting);
  file->flush();
}

}  // namespace tutor::simulator
