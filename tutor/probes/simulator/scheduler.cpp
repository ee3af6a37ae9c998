// Oclgrind runs each work-group to its end before the next begins. This has them take turns, by the
// means that Oclgrind's debugger uses to go to another work-item.
#include <set>
#include <unordered_map>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/messages.hpp"
#include "tutor/probes/simulator/sampler.hpp"

namespace tutor::simulator {
namespace {

class Scheduler : public Check {
 public:
  using Check::Check;

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    invocation_ = const_cast<oclgrind::KernelInvocation*>(invocation);
    queue_.emplace(options().schedules[turn_], groups(), launch());
    reverses_items_ = options().schedules[turn_].reverses_items;
    message_after_.clear();
    seen_ = {site(), groups(), looks_at_other_groups(*invocation->getKernel())};
    turn_ += seen_.has_looks && turn_ + 1 < options().schedules.size() ? 1 : 0;
  }

  // Unoptimised, a message never begins a block: its operands are worked out just before it.
  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const TypedValue&) override {
    if (message_after_.empty()) {
      begin_all_groups();
    }
    const Value next = LLVMGetNextInstruction(as_value(instruction));
    const auto [known, is_new] = message_after_.try_emplace(as_value(instruction));
    if (is_new && next != nullptr) {
      known->second = message_of(next);
    }
    if (known->second == MessageKind::look && !seen_.first_to_look) {
      const oclgrind::Size3 id = item->getGlobalID();
      seen_.first_to_look = {id.x, id.y, id.z};
    }
    if (known->second != MessageKind::none) {
      if (queue_->reach(known->second) && !seen_.held_at) {
        seen_.held_at = site(next);
        auto calls = item->getCallStack();
        if (!calls.empty() && calls.top() == instruction) {
          calls.pop();  // That call only works out an operand.
        }
        seen_.held_call = site(calls.empty() ? next : as_value(calls.top()));
      }
      switch_to(queue_->running());
    }
    if (reverses_items_ && (item != last_ready_ || item->getState() != WorkItem::READY)) {
      switch_to_last_ready(*item->getWorkGroup());
    }
  }

  void workGroupComplete(const WorkGroup* group) override {
    // Oclgrind 21.10's getGroupIndex is right in one dimension only.
    const oclgrind::Size3 id = group->getGroupID();
    const oclgrind::Size3 shape = invocation_->getNumGroups();
    queue_->remove(id.x + shape.x * (id.y + shape.y * id.z));
    if (!queue_->is_empty()) {
      resume_next(*invocation_, {queue_->running(), shape});
    }
  }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    std::set<int> lines;
    for (const auto& [instruction, message] : message_after_) {
      if (const SourceLine where = source_line(instruction); where.file == main_source) {
        lines.insert(where.line);
      }
    }
    seen_.lines.assign(lines.upper_bound(0), lines.end());
    report(seen_);
  }

 private:
  void accessed(const MemoryAccess& access) override {
    if (!access.is_atomic || LLVMGetFirstUse(access.instruction()) == nullptr) {
      return;
    }
    if (access.is_in(oclgrind::AddrSpaceGlobal)) {
      seen_.reads_atomically = true;
    } else if (!seen_.local_ticket) {
      seen_.local_ticket = site(access.instruction());
    }
  }

  Count groups() const { return volume(invocation_->getNumGroups()); }

  // When a group ends, Oclgrind prefers those that have begun to those that have not.
  void begin_all_groups() {
    for (size_t group = 0; group < groups(); ++group) {
      switch_to(group);
    }
    switch_to(queue_->running());
  }

  // Oclgrind goes on from the group's first work-item to the first that is ready.
  void switch_to(size_t group) {
    const oclgrind::Size3 id(group, invocation_->getNumGroups());
    if (invocation_->getCurrentWorkGroup()->getGroupID() != id) {
      switch_to(id, {0, 0, 0});
    }
  }

  // After a barrier, the first work-item gets one instruction in before this.
  void switch_to_last_ready(const WorkGroup& group) {
    last_ready_ = nullptr;
    for (size_t i = volume(group.getGroupSize()); i > 0 && last_ready_ == nullptr; --i) {
      const WorkItem* item = group.getWorkItem({i - 1, group.getGroupSize()});
      last_ready_ = item->getState() == WorkItem::READY ? item : nullptr;
    }
    if (last_ready_ != nullptr) {
      switch_to(group.getGroupID(), last_ready_->getLocalID());
    }
  }

  void switch_to(const oclgrind::Size3& group, const oclgrind::Size3& item) {
    const oclgrind::Size3 size = invocation_->getLocalSize();
    invocation_->switchWorkItem(
        {group.x * size.x + item.x, group.y * size.y + item.y, group.z * size.z + item.z});
  }

  oclgrind::KernelInvocation* invocation_ = nullptr;
  bool reverses_items_ = false;
  const WorkItem* last_ready_ = nullptr;
  size_t turn_ = 0;  // Among the schedules.
  std::optional<RunQueue> queue_;
  std::unordered_map<Value, MessageKind> message_after_;  // Each instruction that has run.
  event::Scheduled seen_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_scheduler(const oclgrind::Context* context) {
  return std::make_unique<Scheduler>(context);
}

}  // namespace tutor::simulator
