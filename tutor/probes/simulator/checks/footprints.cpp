// Notes which bytes of its arguments each launch reads and writes. It may leave some out.
#include <algorithm>
#include <map>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

constexpr size_t largest_buffer = size_t{1} << 20;
constexpr int most_ranges = 32;

class Footprints : public Check {
 public:
  using Check::Check;

  void kernelEnd(const oclgrind::KernelInvocation* invocation) override {
    const oclgrind::Kernel& kernel = *invocation->getKernel();
    for (unsigned index = 0; index < kernel.getNumArguments(); ++index) {
      const size_t buffer = buffer_of(kernel, index);
      report_ranges(Sight::range_read, index, read_[buffer]);
      report_ranges(Sight::range_written, index, written_[buffer]);
    }
    read_.clear();
    written_.clear();
  }

 private:
  using Bytes = std::vector<char>;  // 1 for each that is used.

  void accessed(const Access& access) override {
    const size_t size = access.memory->getBuffer(access.address)->size;
    if (access.is_in(oclgrind::AddrSpaceGlobal) && size <= largest_buffer) {
      Bytes& used =
          (access.writes ? written_ : read_)[access.memory->extractBuffer(access.address)];
      used.resize(size);
      std::fill_n(&used[access.memory->extractOffset(access.address)], access.size, 1);
    }
  }

  // 0 if the argument is no buffer or image.
  size_t buffer_of(const oclgrind::Kernel& kernel, unsigned index) const {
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
    return m_context->getGlobalMemory()->extractBuffer(address);
  }

  void report_ranges(Sight what, unsigned index, const Bytes& used) const {
    auto start = std::find(used.begin(), used.end(), 1);
    for (int count = 0; start != used.end() && count < most_ranges; ++count) {
      const auto end = std::find(start, used.end(), 0);
      Sighting range = sighting(what);
      range.buffer = index;
      range.offset = start - used.begin();
      range.size = end - start;
      report(range);
      start = std::find(end, used.end(), 1);
    }
  }

  std::map<size_t, Bytes> read_, written_;  // By buffer.
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_footprints(const oclgrind::Context* context) {
  return std::make_unique<Footprints>(context);
}

}  // namespace tutor::simulator
