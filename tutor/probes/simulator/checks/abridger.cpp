// Keeps a huge launch short by leaving work-groups out, and notes what may then be misleading.
// It counts instructions and never reads the clock, so every machine makes the same choice.
#include <map>
#include <set>
#include <utility>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/checks/steering.hpp"
#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

// In instructions, of which the checks follow about a million in a second.
constexpr size_t launch_budget = 3'000'000;  // All the launches of one kernel share it too.
constexpr size_t program_budget = 4 * launch_budget;
constexpr size_t late_budget = launch_budget / 10;  // For a kernel that comes after that is spent,
constexpr size_t edge_budget = launch_budget / 10;  // and for each group at an edge.
constexpr size_t cost_of_new_item = 20;             // Setting one up takes as long as this.

class Abridger : public Check {
 public:
  using Check::Check;

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    const oclgrind::Kernel& kernel = *invocation->getKernel();
    Sighting source = sighting(Sight::source);
    source.text = kernel.getProgram()->getSource();
    if (std::exchange(sources_[kernel.getName()], source.text) != source.text) {
      report(source);
    }
    launch_ = invocation;
    spent_ = &spent_by_kernel_[kernel.getName() + source.text];
    budget_ = spent_in_all_ < program_budget ? launch_budget : late_budget;
    groups_run_ = next_in_order_ = 0;
    was_cut_ = false;
    groups_of(*launch_).clear();
    edges_.clear();
    if (*spent_ < budget_) {
      add_edges();
      if (results_are_off_ && is_steered_by_data(as_value(kernel.getFunction()))) {
        report(sighting(Sight::in_doubt));
      }
    }
  }

  void workGroupBegin(const WorkGroup*) override {
    overtime_.clear();
    group_is_cut_ = group_is_over_ = false;
  }

  void workItemBegin(const WorkItem*) override { spend(cost_of_new_item); }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction*,
                           const TypedValue&) override {
    spend(1);
    if (*spent_ < budget_ || item->getState() != WorkItem::READY) {
      return;
    }
    const oclgrind::Size3 size = launch_->getLocalSize();
    if (group_is_over_ || ++overtime_[item] > edge_budget / (size.x * size.y * size.z)) {
      if (!std::exchange(was_cut_, true)) {
        report(sighting(Sight::cut_short));
      }
      group_is_cut_ = true;
      end_work_item(*item);
    }
  }

  // Past a barrier, the others would use what the ended work-items have left undone.
  void workGroupBarrier(const WorkGroup*, uint32_t) override { group_is_over_ = group_is_cut_; }

  void workGroupComplete(const WorkGroup*) override {
    ++groups_run_;
    while (edges_.count(next_in_order_) != 0) {
      ++next_in_order_;
    }
    if (groups_run_ >= edges_.size() && next_in_order_ < group_count() && *spent_ < budget_) {
      groups_of(*launch_).emplace_back(next_in_order_++, launch_->getNumGroups());
    }
  }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    if (was_cut_ || groups_run_ < group_count()) {
      Sighting part = sighting(Sight::abridged);
      part.offset = groups_run_;
      part.size = group_count();
      report(part);
      results_are_off_ = true;
    }
  }

  void hostMemoryLoad(const Memory*, size_t, size_t) override { note_download(); }
  void memoryMap(const Memory*, size_t, size_t, size_t, cl_map_flags) override { note_download(); }

 private:
  size_t group_count() const {
    const oclgrind::Size3 groups = launch_->getNumGroups();
    return groups.x * groups.y * groups.z;
  }

  // Most mistakes show at the corners, or between neighbours. These run whatever they cost.
  void add_edges() {
    const oclgrind::Size3 groups = launch_->getNumGroups();
    const size_t count = group_count();
    for (const size_t group :
         {size_t{0}, size_t{1}, groups.x - 1, groups.x, count - groups.x, count - 1}) {
      if (group < count && edges_.insert(group).second) {
        groups_of(*launch_).emplace_back(group, groups);
      }
    }
  }

  void spend(size_t instructions) {
    *spent_ += instructions;
    spent_in_all_ += instructions;
  }

  void note_download() {
    if (results_are_off_ && !std::exchange(host_is_misled_, true)) {
      report(sighting(Sight::host_misled));
    }
  }

  std::map<std::string, std::string> sources_;  // Programs may have kernels of the same name.
  std::map<std::string, size_t> spent_by_kernel_;
  size_t spent_in_all_ = 0;
  bool results_are_off_ = false, host_is_misled_ = false;

  const oclgrind::KernelInvocation* launch_ = nullptr;
  size_t* spent_ = nullptr;  // By its kernel.
  size_t budget_ = 0, groups_run_ = 0, next_in_order_ = 0;
  std::set<size_t> edges_;
  bool was_cut_ = false, group_is_cut_ = false, group_is_over_ = false;
  std::map<const WorkItem*, size_t> overtime_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_abridger(const oclgrind::Context* context) {
  return std::make_unique<Abridger>(context);
}

}  // namespace tutor::simulator
