#include "tutor/probes/simulator/profile/profiler.hpp"

#include <cmath>
#include <utility>

#include "tutor/probes/simulator/channel.hpp"
#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/local_layout.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/profile/warp.hpp"
#include "tutor/probes/simulator/sampler.hpp"

namespace tutor::simulator {
namespace {

// What an access is called in each of the two memories that are modelled.
struct Direction {
  AccessType global, local;
};
constexpr Direction loading = {AccessType::global_load, AccessType::local_load};
constexpr Direction storing = {AccessType::global_store, AccessType::local_store};
constexpr Direction atomic = {AccessType::global_atomic, AccessType::local_atomic};

Extent extent(const oclgrind::Size3& size) {
  return {size.x, size.y, size.z};
}

// Oclgrind runs a few million instructions in a second. `spent` is what earlier launches of the
// kernel have cost: the later launches of a long loop get a smaller sample.
Budget profile_budget(const oclgrind::KernelInvocation& launch, Count spent) {
  const Count whole = options().budget != 0 ? options().budget : profiled_instructions;
  Budget budget;
  budget.whole = spent < 2 * whole ? whole : whole / 32;
  budget.sample = budget.whole / 2;
  budget.group = 2 * whole;
  budget.item = budget.group / std::min<Count>(volume(launch.getLocalSize()), warp_size);
  return budget;
}

}  // namespace

class Profiler::Launch {
 public:
  Launch(const oclgrind::KernelInvocation& invocation, Count spent)
      : kernel_(*invocation.getKernel()),
        code_(as_value(kernel_.getFunction())),
        tally_(code_),
        sampler_(invocation, profile_budget(invocation, spent)),
        profile_{kernel_.getName(), extent(invocation.getGlobalSize()),
                 extent(invocation.getLocalSize())} {}

  void begin_group(const oclgrind::WorkGroup& group) {
    if (sampler_.items_run() == 0) {
      layout_ = local_layout(kernel_, group);
    }
    profile_.abandoned = true;  // Until the group ends.
  }

  void end_group() {
    end_phase();
    sampler_.end_group(!profile_.fault.empty());
    profile_.abandoned = false;
    profile_.working_warps += working_warps_.size();
    working_warps_.clear();
  }

  // Every work-item has ended, or reached a barrier.
  void end_phase() {
    warp_.play_back(tally_);
    for (auto& [access, copy] : copies_) {
      finish(copy);
    }
    item_ = nullptr;
  }

  void execute(const oclgrind::WorkItem& item, Value instruction) {
    if (left_in_stretch_ == 0) {
      turn_to(item);
      if (sampler_.skips(item_index_)) {
        end_work_item(item);
        return;
      }
      stretch_ = &code_.stretch_from(instruction);
      left_in_stretch_ = stretch_->length;
    }
    if (--left_in_stretch_ == 0) {
      // A call or a return at the stretch's end has already changed the stack.
      const int call_depth = static_cast<int>(item.getCallStack().size()) - stretch_->deepens;
      warp_.end_stretch(item_index_ % warp_size, *stretch_, call_depth);
      sampler_.count(item, stretch_->length);
    }
  }

  void access(const oclgrind::Memory& memory, const oclgrind::WorkItem& item, Direction direction,
              size_t address, size_t size) {
    if (memory.getAddressSpace() == oclgrind::AddrSpacePrivate) {
      return;
    }
    if (const AccessSite* site = code_.site(as_value(item.getCurrentInstruction()))) {
      turn_to(item);
      LaneAccess access = locate(memory, direction, address, size);
      access.site = site;
      if (site->reads_constants && access.access == AccessType::global_load) {
        access.access = AccessType::constant_load;
      }
      warp_.add_access(item_index_ % warp_size, access);
      if (costs_sectors(access.access)) {
        working_warps_.insert(item_index_ / warp_size);
      }
    }
  }

  // The group's lanes take the elements of a copy in turn, on the line that waits for it.
  void copy(const oclgrind::Memory& memory, const oclgrind::WorkGroup& group, Direction direction,
            size_t address, size_t size) {
    for (size_t done = 0; done < size; done += 16) {
      const LaneAccess part =
          locate(memory, direction, address + done, std::min<size_t>(size - done, 16));
      Copy& copy = copies_[part.access];
      copy.line = code_.line_of(as_value(group.getCurrentBarrier()));
      copy.request.access = part.access;
      copy.request.width = part.size;
      copy.request.addresses[copy.lanes++] = part.address;
      if (copy.lanes == warp_size) {
        finish(copy);
      }
    }
  }

  // A complaint ends the sample, as Oclgrind is slow to word them.
  // Work-items that were stopped miss their barriers, which is not the kernel's fault.
  void complain(const char* message) {
    if (profile_.fault.empty() && !sampler_.cut_short() && !sampler_.skips(item_index_)) {
      profile_.fault = message;
    }
  }

  LaunchProfile result(const oclgrind::Memory& global_memory) {
    profile_.local_bytes = layout_.bytes;
    profile_.items_run = sampler_.items_run();
    profile_.cut_short = sampler_.cut_short();
    const double scale = 1.0 * profile_.items() / std::max<Count>(profile_.items_run, 1);
    profile_.working_warps = std::llround(profile_.working_warps * scale);
    tally_.report(scale, global_memory, profile_);
    return profile_;
  }

  Count spent() const { return sampler_.spent(); }

 private:
  struct Copy {
    WarpRequest request;
    int lanes = 0;
    int line = 0;
  };

  void turn_to(const oclgrind::WorkItem& item) {
    if (&item == item_) {
      return;
    }
    const size_t index = index_of(item);
    if (item_ == nullptr || index / warp_size != item_index_ / warp_size) {
      warp_.play_back(tally_);
      sampler_.review_group();
    }
    item_ = &item;
    item_index_ = index;
  }

  LaneAccess locate(const oclgrind::Memory& memory, Direction direction, size_t address,
                    size_t size) {
    const auto bytes = static_cast<std::uint32_t>(size);
    if (memory.getAddressSpace() != oclgrind::AddrSpaceLocal) {
      return {nullptr, address, bytes, direction.global, false};
    }
    const LocalArray& array = layout_.arrays[memory.extractBuffer(address)];
    return {nullptr, array.start + memory.extractOffset(address), bytes, direction.local,
            array.is_declared};
  }

  void finish(Copy& copy) {
    if (copy.lanes != 0) {
      std::fill(copy.request.addresses.begin() + copy.lanes, copy.request.addresses.end(),
                WarpRequest::idle);
      tally_.add_request(copy.line, copy.request);
      copy.lanes = 0;
    }
  }

  const oclgrind::Kernel& kernel_;
  const Code code_;
  Tally tally_;
  Sampler sampler_;
  LaunchProfile profile_;
  LocalLayout layout_;
  Warp warp_;
  std::set<size_t> working_warps_;  // Of the group that is running.
  std::map<AccessType, Copy> copies_;

  // Where the work-item that is running stands. Another one runs only after a whole stretch.
  const oclgrind::WorkItem* item_ = nullptr;
  size_t item_index_ = 0;
  const Stretch* stretch_ = nullptr;
  int left_in_stretch_ = 0;
};

Profiler::Profiler(const oclgrind::Context* context) : Plugin(context) {}

Profiler::~Profiler() = default;

void Profiler::kernelBegin(const oclgrind::KernelInvocation* invocation) {
  launch_ =
      std::make_unique<Launch>(*invocation, spent_by_kernel_[invocation->getKernel()->getName()]);
}

void Profiler::kernelEnd(const oclgrind::KernelInvocation* invocation) {
  const oclgrind::Kernel& kernel = *invocation->getKernel();
  const std::string& source = kernel.getProgram()->getSource();
  report(event::Profiled{std::exchange(last_source_, source) == source ? "" : source,
                         launch_->result(*m_context->getGlobalMemory())});
  spent_by_kernel_[kernel.getName()] += launch_->spent();
  launch_.reset();
}

void Profiler::workGroupBegin(const oclgrind::WorkGroup* group) {
  launch_->begin_group(*group);
}

void Profiler::workGroupBarrier(const oclgrind::WorkGroup*, uint32_t) {
  launch_->end_phase();
}

void Profiler::workGroupComplete(const oclgrind::WorkGroup*) {
  launch_->end_group();
}

void Profiler::instructionExecuted(const oclgrind::WorkItem* item,
                                   const llvm::Instruction* instruction,
                                   const oclgrind::TypedValue&) {
  launch_->execute(*item, as_value(instruction));
}

void Profiler::log(oclgrind::MessageType type, const char* message) {
  if (launch_ && type == oclgrind::ERROR) {
    launch_->complain(message);
  }
}

void Profiler::memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item,
                          size_t address, size_t size) {
  launch_->access(*memory, *item, loading, address, size);
}

void Profiler::memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkItem* item,
                           size_t address, size_t size, const uint8_t*) {
  launch_->access(*memory, *item, storing, address, size);
}

void Profiler::memoryAtomicLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item,
                                oclgrind::AtomicOp, size_t address, size_t size) {
  launch_->access(*memory, *item, atomic, address, size);
}

void Profiler::memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkGroup* group,
                          size_t address, size_t size) {
  launch_->copy(*memory, *group, loading, address, size);
}

void Profiler::memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkGroup* group,
                           size_t address, size_t size, const uint8_t*) {
  launch_->copy(*memory, *group, storing, address, size);
}

}  // namespace tutor::simulator
