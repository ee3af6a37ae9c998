// Counts the instructions of a program that is on trial, and ends it as soon as it has failed.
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
    if (++instructions_ > trial_.limit) {
      stop();
    }
  }

  // Making a work-item takes as long as some instructions do.
  void workItemBegin(const WorkItem*) override { instructions_ += 20; }

  // Unoptimised, `output[i].x = v` reads too, so that message may be no fault.
  void log(oclgrind::MessageType, const char* message) override {
    constexpr int most_in_survey = 3000;
    const bool is_fault = std::strstr(message, "write-only") == nullptr;
    if (is_fault && ++faults_ > (trial_.is_survey ? most_in_survey : 0)) {
      stop();
    }
  }

  void kernelEnd(const oclgrind::KernelInvocation*) override { report_effort(false); }

 private:
  void report_effort(bool was_stopped) {
    std::set<int> lines;
    for (const Value instruction : executed_) {
      if (const SourceLine where = source_line(instruction); where.file == main_source) {
        lines.insert(where.line);
      }
    }
    executed_.clear();
    report(event::Effort{instructions_, was_stopped, {lines.begin(), lines.end()}});
  }

  [[noreturn]] void stop() {
    report_effort(true);
    _exit(1);
  }

  const Trial trial_ = options().trial.value_or(Trial());
  Count instructions_ = 0;
  int faults_ = 0;
  std::unordered_set<Value> executed_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_trial_keeper(const oclgrind::Context* context) {
  return std::make_unique<TrialKeeper>(context);
}

}  // namespace tutor::simulator
