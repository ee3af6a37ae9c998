// Finds a barrier that stands between two work-items' accesses, but whose flags do not cover them.
#include <set>
#include <unordered_map>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

class FenceCheck : public Check {
 public:
  using Check::Check;

  void workGroupBegin(const WorkGroup*) override {
    local_.clear();
    global_.clear();
    barriers_.clear();
  }

  void workGroupBarrier(const WorkGroup* group, uint32_t flags) override {
    barriers_.push_back(as_value(group->getCurrentBarrier()));
    if ((flags & CLK_LOCAL_MEM_FENCE) != 0) {
      local_.clear();
    }
    if ((flags & CLK_GLOBAL_MEM_FENCE) != 0) {
      global_.clear();
    }
  }

 private:
  struct Earlier {
    const WorkItem* item = nullptr;
    size_t barriers = 0;  // That the group had passed.
    bool is_atomic = false;
  };
  struct Unfenced {
    Earlier read, write;
  };

  void accessed(const MemoryAccess& access) override {
    if (access.is_in(oclgrind::AddrSpacePrivate) || access.item == nullptr) {
      return;
    }
    const bool is_local = access.is_in(oclgrind::AddrSpaceLocal);
    Unfenced& place = (is_local ? local_ : global_)[access.address];
    for (const Earlier& earlier : {place.write, access.writes ? place.read : Earlier()}) {
      const bool conflicts = earlier.item != nullptr && earlier.item != access.item &&
                             !(earlier.is_atomic && access.is_atomic);
      if (conflicts && earlier.barriers < barriers_.size() &&
          reported_.insert(barriers_[earlier.barriers]).second) {
        report(event::MissingFence{site(barriers_[earlier.barriers]), is_local});
      }
    }
    Earlier& latest = access.writes ? place.write : place.read;
    latest = {access.item, barriers_.size(), access.is_atomic};
  }

  std::unordered_map<size_t, Unfenced> local_, global_;  // By address, since their last fence.
  std::vector<Value> barriers_;
  std::set<Value> reported_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_fence_check(const oclgrind::Context* context) {
  return std::make_unique<FenceCheck>(context);
}

}  // namespace tutor::simulator
