// Notes what went into each launch, how its work was shared out, and Oclgrind's messages.
// Oclgrind's own log would not do: every new context empties it.
#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

constexpr int most_messages = 1000;
constexpr size_t most_uploaded_bytes = size_t{4} << 20;

class Logbook : public Check {
 public:
  using Check::Check;

  void log(oclgrind::MessageType, const char* message) override {
    if (++messages_ <= most_messages) {
      report({Sight::message, message});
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
    const Memory* memory = m_context->getGlobalMemory();
    for (const size_t start : std::exchange(uploaded_, {})) {
      const Memory::Buffer* buffer =
          memory->isAddressValid(start) ? memory->getBuffer(start) : nullptr;
      if (buffer != nullptr && uploaded_bytes_ + buffer->size <= most_uploaded_bytes) {
        uploaded_bytes_ += buffer->size;
        Sighting upload = sighting(Sight::upload);
        upload.buffer = memory->extractBuffer(start);
        upload.text.assign(buffer->data, buffer->data + buffer->size);
        report(upload);
      }
    }
    all_accesses_ = most_accesses_ = 0;
  }

  void workGroupComplete(const WorkGroup*) override { accesses_.clear(); }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    Sighting launch = sighting(Sight::launch);
    launch.size = all_accesses_;
    launch.offset = most_accesses_;
    report(launch);
  }

 private:
  void note_upload(const Memory* memory, size_t address) {
    if (memory->getAddressSpace() == oclgrind::AddrSpaceGlobal) {
      uploaded_.insert(address - memory->extractOffset(address));
    }
  }

  void accessed(const Access& access) override {
    if (access.is_in(oclgrind::AddrSpaceGlobal)) {
      ++all_accesses_;
      most_accesses_ =
          std::max(most_accesses_, access.item != nullptr ? ++accesses_[access.item] : 0);
    }
  }

  int messages_ = 0;
  std::set<size_t> uploaded_;  // Since the last launch.
  size_t uploaded_bytes_ = 0;
  std::unordered_map<const WorkItem*, size_t> accesses_;
  size_t all_accesses_ = 0, most_accesses_ = 0;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_logbook(const oclgrind::Context* context) {
  return std::make_unique<Logbook>(context);
}

}  // namespace tutor::simulator
