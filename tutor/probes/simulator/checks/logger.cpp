// Notes what went into each launch, how its work was shared out, and Oclgrind's messages.
// Oclgrind's own log would not do: every new context empties it.
#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/local_layout.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

constexpr int most_messages = 10000;
constexpr int most_from_one_place = 1000;  // So that a flood from one line hides no other.
constexpr size_t most_uploaded_bytes = size_t{4} << 20;

class Logger : public Check {
 public:
  using Check::Check;

  void log(oclgrind::MessageType, const char* message) override {
    const std::string text = message;
    const std::string place = text.substr(std::min(text.rfind("At line"), text.size()));
    if (++messages_by_place_[place] <= most_from_one_place && ++messages_ <= most_messages) {
      report(event::Message{launch(), text});
    }
  }

  void memoryAllocated(const Memory* memory, size_t address, size_t, cl_mem_flags,
                       const uint8_t*) override {
    note_upload(memory, address);
  }

  void hostMemoryStore(const Memory* memory, size_t address, size_t, const uint8_t*) override {
    note_upload(memory, address);
  }

  void memoryUnmap(const Memory* memory, size_t address, const void*) override {
    note_upload(memory, address);
  }

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    kernel_ = invocation->getKernel();
    const Memory* memory = m_context->getGlobalMemory();
    for (const size_t start : std::exchange(uploaded_, {})) {
      const Memory::Buffer* buffer =
          memory->isAddressValid(start) ? memory->getBuffer(start) : nullptr;
      if (buffer != nullptr && uploaded_bytes_ + buffer->size <= most_uploaded_bytes) {
        uploaded_bytes_ += buffer->size;
        report(event::Upload{launch(), memory->extractBuffer(start),
                             std::string(buffer->data, buffer->data + buffer->size)});
      }
    }
    all_accesses_ = most_accesses_ = 0;
  }

  void workGroupBegin(const WorkGroup* group) override {
    if (kernel_ != nullptr) {
      local_bytes_ = local_layout(*std::exchange(kernel_, nullptr), *group).bytes;
    }
    accesses_.clear();
  }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    report(event::LaunchEnd{site(), all_accesses_, most_accesses_, local_bytes_});
  }

 private:
  void note_upload(const Memory* memory, size_t address) {
    if (memory->getAddressSpace() == oclgrind::AddrSpaceGlobal) {
      uploaded_.insert(address - memory->extractOffset(address));
    }
  }

  void accessed(const MemoryAccess& access) override {
    if (access.is_in(oclgrind::AddrSpaceGlobal)) {
      ++all_accesses_;
      most_accesses_ =
          std::max(most_accesses_, access.item != nullptr ? ++accesses_[access.item] : 0);
    }
  }

  int messages_ = 0;
  std::unordered_map<std::string, int> messages_by_place_;
  const oclgrind::Kernel* kernel_ = nullptr;  // Until its first group begins.
  size_t local_bytes_ = 0;
  std::set<size_t> uploaded_;  // Since the last launch.
  size_t uploaded_bytes_ = 0;
  std::unordered_map<const WorkItem*, size_t> accesses_;
  size_t all_accesses_ = 0, most_accesses_ = 0;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_logger(const oclgrind::Context* context) {
  return std::make_unique<Logger>(context);
}

}  // namespace tutor::simulator
