// Finds accesses that a buffer's flags forbid. It takes that over from Oclgrind, which would spend
// most of a replay on wording the same complaint.
#include <set>
#include <unordered_map>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

class FlagCheck : public Check {
 public:
  using Check::Check;

  void memoryAllocated(const Memory* memory, size_t address, size_t, cl_mem_flags flags,
                       const uint8_t*) override {
    if (memory->getAddressSpace() == oclgrind::AddrSpaceGlobal) {
      flags_[memory->extractBuffer(address)] = flags;
      const_cast<Memory::Buffer*>(memory->getBuffer(address))->flags &=
          ~cl_mem_flags{CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY};
    }
  }

 private:
  void accessed(const MemoryAccess& access) override {
    if (!access.is_in(oclgrind::AddrSpaceGlobal) ||
        (flags_[access.memory->extractBuffer(access.address)] &
         (access.writes ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY)) == 0) {
      return;
    }
    if (reported_.insert(access.instruction()).second) {
      report(event::ForbiddenAccess{site(), access.writes,
                                    describe(access.item_id(), access.instruction())});
    }
  }

  std::unordered_map<size_t, cl_mem_flags> flags_;  // By buffer.
  std::set<Value> reported_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_flag_check(const oclgrind::Context* context) {
  return std::make_unique<FlagCheck>(context);
}

}  // namespace tutor::simulator
