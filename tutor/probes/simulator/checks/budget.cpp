// Keeps the checks of a huge launch short, by having the sampler leave work out.
#include <algorithm>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/sampler.hpp"

namespace tutor::simulator {
namespace {

constexpr Count cost_of_message = 500;  // Oclgrind takes as long to word one.

// A group may take twice its share of the launch before that is taken to be too long.
Budget budget_for(const oclgrind::KernelInvocation& launch, Count spent) {
  const Count all = options().budget;
  Budget budget;
  budget.whole = budget.item = std::max(all - std::min(spent, all), all / 1000);
  budget.sample = budget.whole / 25;
  const Count share = 2 * budget.whole / std::max<Count>(volume(launch.getNumGroups()), 1);
  budget.group = std::clamp(share, budget.sample / 4, budget.whole);
  budget.late_item = budget.sample / 4 / volume(launch.getLocalSize());
  budget.corners_first = true;
  return budget;
}

class BudgetKeeper : public Check {
 public:
  using Check::Check;

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    sampler_.emplace(*invocation, budget_for(*invocation, spent_));
    stopped_at_.reset();
  }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* instruction,
                           const TypedValue&) override {
    sampler_->review_group();
    if (sampler_->count(*item, 1 + std::exchange(surcharge_, 0))) {
      stopped_at_ = stopped_at_ ? stopped_at_ : site(as_value(instruction));
    }
  }

  void log(oclgrind::MessageType, const char*) override { surcharge_ += cost_of_message; }
  void workGroupBarrier(const WorkGroup*, uint32_t) override { sampler_->pass_barrier(); }
  void workGroupComplete(const WorkGroup*) override { sampler_->end_group(false); }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    spent_ += sampler_->spent();
    if (stopped_at_ || sampler_->groups_run() < sampler_->groups()) {
      report(event::Sample{launch(), sampler_->groups_run(), sampler_->groups(), stopped_at_});
    }
  }

 private:
  // The other checks keep something for each byte.
  void accessed(const MemoryAccess& access) override {
    surcharge_ += access.is_in(oclgrind::AddrSpaceGlobal) ? access.size : 0;
  }

  std::optional<Sampler> sampler_;
  std::optional<Site> stopped_at_;
  Count spent_ = 0, surcharge_ = 0;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_budget(const oclgrind::Context* context) {
  return std::make_unique<BudgetKeeper>(context);
}

}  // namespace tutor::simulator
