// Notes which bytes of its arguments each launch reads and writes. It may leave some out.
#include <algorithm>
#include <map>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

constexpr size_t largest_buffer = size_t{256} << 20;
constexpr int most_ranges = 32;

class Footprints : public Check {
 public:
  using Check::Check;

  void kernelEnd(const oclgrind::KernelInvocation* invocation) override {
    const oclgrind::Kernel& kernel = *invocation->getKernel();
    for (unsigned index = 0; index < kernel.getNumArguments(); ++index) {
      const size_t address = address_of(kernel, index);
      const Memory& memory = *m_context->getGlobalMemory();
      const size_t buffer = memory.extractBuffer(address);
      report_ranges(false, index, read_[buffer], memory.extractOffset(address));
      report_ranges(true, index, written_[buffer], memory.extractOffset(address));
    }
    read_.clear();
    written_.clear();
  }

 private:
  using Bytes = std::string;  // 1 for each that is used.

  void accessed(const MemoryAccess& access) override {
    const size_t size = access.memory->getBuffer(access.address)->size;
    if (access.is_in(oclgrind::AddrSpaceGlobal) && size <= largest_buffer) {
      Bytes& used =
          (access.writes ? written_ : read_)[access.memory->extractBuffer(access.address)];
      used.resize(size);
      std::fill_n(&used[access.memory->extractOffset(access.address)], access.size, 1);
    }
  }

  // 0 if the argument is no buffer or image.
  static size_t address_of(const oclgrind::Kernel& kernel, unsigned index) {
    const Value parameter = LLVMGetParam(as_value(kernel.getFunction()), index);
    const auto set = std::find_if(kernel.values_begin(), kernel.values_end(),
                                  [&](const auto& any) { return any.first == parameter; });
    const bool is_memory = points_into(parameter, oclgrind::AddrSpaceGlobal);
    if (set == kernel.values_end() || !is_memory || set->second.getPointer() == 0) {
      return 0;
    }
    size_t address = set->second.getPointer();
    if (kernel.getArgumentAccessQualifier(index) != CL_KERNEL_ARG_ACCESS_NONE) {
      address = (*reinterpret_cast<const oclgrind::Image* const*>(set->second.data))->address;
    }
    return address;
  }

  // A sub-buffer begins at `origin`.
  void report_ranges(bool writes, unsigned index, const Bytes& used, size_t origin) const {
    size_t start = used.find(1, origin);
    for (int count = 0; start != Bytes::npos && count < most_ranges; ++count) {
      const size_t end = std::min(used.find('\0', start), used.size());
      report(event::Footprint{launch(), index, writes, start - origin, end - start});
      start = used.find(1, end);
    }
  }

  std::map<size_t, Bytes> read_, written_;  // By buffer.
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_footprints(const oclgrind::Context* context) {
  return std::make_unique<Footprints>(context);
}

}  // namespace tutor::simulator
