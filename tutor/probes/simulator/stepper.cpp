// Oclgrind's debugger stops at the first work-item of every launch. This stands in front of it, and
// shows it one work-item of one launch.
#include <iostream>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/messages.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/value_printer.hpp"

namespace tutor::simulator {
namespace {

class Stepper : public oclgrind::Plugin {
 public:
  explicit Stepper(const oclgrind::Context* context)
      : Plugin(context), debugger_(take_last_plugin(context)) {}

  bool isThreadSafe() const override { return false; }

  void kernelBegin(const oclgrind::KernelInvocation* launch) override {
    const std::string& name = launch->getKernel()->getName();
    if ((wanted_.kernel.empty() || name == wanted_.kernel) && launches_++ == wanted_.launch) {
      launch_ = launch;
      followed_ = {wanted_.id[0], wanted_.id[1], wanted_.id[2]};
      if (options().budget != 0) {
        keep_own_group_only();
      }
      debugger_->kernelBegin(launch);
    }
  }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const TypedValue& result) override {
    if (!is_followed(item)) {
      return;
    }
    has_run_ = true;
    if (item->getState() == WorkItem::FINISHED) {
      std::cout << "The work-item has returned.\n";
      return;
    }
    const ValuePrinter printer(*launch_);
    debugger_->instructionExecuted(item, instruction, result);
    followed_ = launch_->getCurrentWorkItem()->getGlobalID();  // The user may have chosen another.
  }

  void log(oclgrind::MessageType type, const char* message) override {
    if (launch_ != nullptr && is_followed(launch_->getCurrentWorkItem())) {
      const std::string text = message;
      std::cout << "Error: " << text.substr(0, text.find('\n')) << "\n";
      debugger_->log(type, message);
    }
  }

  void kernelEnd(const oclgrind::KernelInvocation* launch) override {
    if (std::exchange(launch_, nullptr) != nullptr) {
      std::cout << (has_run_ ? "" : "The launch has no such work-item.\n") << std::flush;
      debugger_->kernelEnd(launch);
    }
  }

 private:
  // Nothing comes after a replayed launch, and it may be huge.
  void keep_own_group_only() const {
    oclgrind::Size3 group;
    bool exists = true;
    for (unsigned i = 0; i < 3; ++i) {
      group[i] = (followed_[i] - launch_->getGlobalOffset()[i]) / launch_->getLocalSize()[i];
      exists = exists && group[i] < launch_->getNumGroups()[i];
    }
    std::vector<oclgrind::Size3>& groups = groups_of(*launch_);
    groups.clear();
    // It may wait for those before it.
    const bool needs_earlier = exists && looks_at_other_groups(*launch_->getKernel());
    while (needs_earlier && oclgrind::Size3(groups.size(), launch_->getNumGroups()) != group) {
      groups.emplace_back(groups.size(), launch_->getNumGroups());
    }
    if (exists) {
      groups.push_back(group);
    }
  }

  bool is_followed(const WorkItem* item) const {
    return launch_ != nullptr && item != nullptr && item->getGlobalID() == followed_;
  }

  std::unique_ptr<oclgrind::Plugin> debugger_;
  const SteppedItem& wanted_ = options().stepped;
  size_t launches_ = 0;
  const oclgrind::KernelInvocation* launch_ = nullptr;  // While it is the wanted one.
  oclgrind::Size3 followed_;
  bool has_run_ = false;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_stepper(const oclgrind::Context* context) {
  return std::make_unique<Stepper>(context);
}

}  // namespace tutor::simulator
