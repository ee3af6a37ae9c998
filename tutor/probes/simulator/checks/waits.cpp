// Ends the program when a work-item goes on reading a word of global memory that does not change.
#include <unistd.h>

#include <cstring>
#include <iostream>
#include <map>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/messages.hpp"

namespace tutor::simulator {
namespace {

class WaitCheck : public Check {
 public:
  using Check::Check;

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    words_.clear();
    polls_by_group_.clear();
  }

 private:
  struct Word {
    std::uint32_t value = 0;
    Count reads = 0;  // That found this value.
  };

  void accessed(const MemoryAccess& access) override {
    if (access.writes || access.item == nullptr || !access.is_in(oclgrind::AddrSpaceGlobal)) {
      return;
    }
    std::uint32_t value = 0;
    std::memcpy(&value, access.memory->getPointer(access.address),
                std::min(access.size, sizeof(value)));
    Word& word = words_[{access.item->getGlobalIndex(), access.address}];
    word = {value, word.value == value ? word.reads + 1 : 1};
    if (word.reads == 1) {
      return;
    }
    const bool is_poll = access.is_atomic || message_of(access.instruction()) == MessageKind::look;
    const size_t group = access.item->getWorkGroup()->getGroupIndex();
    const bool is_one_word = word.reads > most_reads_of_word;
    if (is_one_word || (is_poll && ++polls_by_group_[group] > most_polls_of_group)) {
      report(event::EndlessWait{site(access.instruction()), access.item_id(), group, is_poll,
                                is_one_word});
      std::cout << "Work-group " << group << " waits without end.\n" << std::flush;  // For `debug`.
      _exit(1);
    }
  }

  std::map<std::pair<size_t, size_t>, Word> words_;  // By work-item and address.
  std::map<size_t, Count> polls_by_group_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_wait_check(const oclgrind::Context* context) {
  return std::make_unique<WaitCheck>(context);
}

}  // namespace tutor::simulator
