// Oclgrind's debugger stops at the first work-item of every launch. This stands in front of it, and
// shows it one work-item of one launch.
#include <iostream>
#include <sstream>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/records.hpp"

namespace tutor::simulator {
namespace {

class Stepper : public oclgrind::Plugin {
 public:
  explicit Stepper(const oclgrind::Context* context)
      : Plugin(context), debugger_(take_last_plugin(context)) {
    std::istringstream setting(std::getenv(step_variable));
    wanted_ = read_record<Sighting>(setting);
  }

  bool isThreadSafe() const override { return false; }

  void kernelBegin(const oclgrind::KernelInvocation* launch) override {
    const std::string& name = launch->getKernel()->getName();
    if ((wanted_.kernel.empty() || name == wanted_.kernel) && launches_++ == wanted_.launch) {
      launch_ = launch;
      followed_ = {wanted_.item[0], wanted_.item[1], wanted_.item[2]};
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
  bool is_followed(const WorkItem* item) const {
    return launch_ != nullptr && item != nullptr && item->getGlobalID() == followed_;
  }

  std::unique_ptr<oclgrind::Plugin> debugger_;
  Sighting wanted_;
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
