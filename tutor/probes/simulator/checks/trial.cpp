// Counts the instructions of a program that is on trial, and ends its launches as soon as it has
// failed.
#include <unistd.h>

#include <cstring>
#include <set>
#include <unordered_set>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

class TrialKeeper : public Check {
 public:
  using Check::Check;

  void instructionExecuted(const WorkItem*, const llvm::Instruction* instruction,
                           const TypedValue&) override {
    if (trial_.is_survey) {
      executed_.insert(as_value(instruction));
    }
    constexpr int most_faults_in_survey = 3000;
    if (++instructions_ > trial_.limit ||
        faults_ > (trial_.is_survey ? most_faults_in_survey : 0)) {
      // Oclgrind gives the launch up, and the process can go on to its next run.
      was_stopped_ = true;
      throw oclgrind::FatalError("the trial is over", __FILE__, __LINE__);
    }
  }

  // A launch and a work-item take as long to start as some instructions do.
  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    constexpr int most_launches_stopped = 16;  // Then the host is in an endless loop too.
    Check::kernelBegin(invocation);
    instructions_ += 2000;
    if (was_stopped_ && ++launches_stopped_ > most_launches_stopped) {
      _exit(1);
    }
  }
  void workItemBegin(const WorkItem*) override { instructions_ += 20; }

  // Unoptimised, `output[i].x = v` reads too, so that message may be no fault.
  void log(oclgrind::MessageType, const char* message) override {
    faults_ += std::strstr(message, "write-only") == nullptr ? 1 : 0;
  }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    std::set<int> lines;
    for (const Value instruction : executed_) {
      if (const SourceLine where = source_line(instruction); where.file == main_source) {
        lines.insert(where.line);
      }
    }
    executed_.clear();
    report(event::Effort{instructions_, was_stopped_, {lines.begin(), lines.end()}});
  }

 private:
  const Trial trial_ = options().trial.value_or(Trial());
  Count instructions_ = 0;
  int faults_ = 0, launches_stopped_ = 0;
  bool was_stopped_ = false;
  std::unordered_set<Value> executed_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_trial_keeper(const oclgrind::Context* context) {
  return std::make_unique<TrialKeeper>(context);
}

}  // namespace tutor::simulator
