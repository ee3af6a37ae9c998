// Tracks values from the host's buffers through variables, local memory and launches. It gives the
// backward slice of one element of the output, and says what had a part in the results.
#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "tutor/probes/simulator/checks/anomalies.hpp"
#include "tutor/probes/simulator/checks/origins.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

// Unoptimised, `v.x = 1` loads all of `v` and stores it again.
bool is_only_stored_again(Value loaded) {
  const std::vector<Value> all = users(loaded);
  return std::all_of(all.begin(), all.end(), [&](Value user) {
    const bool rearranges =
        opcode(user) == Opcode::insert_element || opcode(user) == Opcode::shuffle;
    return rearranges ? LLVMGetOperand(user, 0) == loaded && is_only_stored_again(user)
                      : opcode(user) == Opcode::store && opcode(loaded) != Opcode::load;
  });
}

bool is_image_function(Value instruction) {
  return called_name(instruction).find("_image") != std::string::npos;
}

class DataFlowTracker : public Check {
 public:
  using Check::Check;

  void memoryAllocated(const Memory* memory, size_t address, size_t size, cl_mem_flags,
                       const uint8_t*) override {
    // Private memory holds an argument, unless it turns out to be a variable.
    const bool is_private = memory->getAddressSpace() == oclgrind::AddrSpacePrivate;
    shadows_[memory][memory->extractBuffer(address)].assign(is_private ? size : 0, {0, true});
  }

  void hostMemoryStore(const Memory* memory, size_t address, size_t size, const uint8_t*) override {
    if (memory->isAddressValid(address, size)) {
      std::fill_n(cells(memory, address), size, Cell());
    }
  }

  void memoryMap(const Memory* memory, size_t address, size_t offset, size_t size,
                 cl_map_flags flags) override {
    if (flags != CL_MAP_READ) {
      hostMemoryStore(memory, address + offset, size, nullptr);
    }
  }

  void instructionExecuted(const WorkItem* item, const llvm::Instruction* executed,
                           const TypedValue& result) override {
    const Value instruction = as_value(executed);
    Item& state = items_[item];
    if (const Value helper = called_helper(instruction)) {
      for (unsigned i = 0; i < LLVMCountParams(helper); ++i) {
        state.values[LLVMGetParam(helper, i)] = state.of(LLVMGetOperand(instruction, i));
      }
      state.calls.push_back(instruction);
      return;
    }
    Origin origin = std::exchange(loaded_, 0);
    for (int i = 0; i < LLVMGetNumOperands(instruction); ++i) {
      origin = origins_.join(origin, state.of(LLVMGetOperand(instruction, i)));
    }
    const Opcode code = opcode(instruction);
    if (code == Opcode::allocate) {
      std::vector<Cell>& variable = shadow(item->getPrivateMemory(), result.getPointer());
      std::fill(variable.begin(), variable.end(), Cell());
      state.names[result.getPointer()] = instruction;
    } else if (code == Opcode::branch || code == Opcode::choose) {
      state.decided_by = origins_.join(state.decided_by, origins_.deciding(origin));
    } else if (code == Opcode::ret && !state.calls.empty()) {
      state.values[state.calls.back()] = origin;
      state.calls.pop_back();
    }
    for (const MemoryAccess& store : std::exchange(stores_, {})) {
      write(store, store.is_in(oclgrind::AddrSpacePrivate)
                       ? origin
                       : origins_.join(origin, state.decided_by));
    }
    if (origin != 0 && target_.elements != 0) {
      origin = with_anomaly(origin, item, instruction, result);
    }
    if (origin != 0 || state.values.count(instruction) != 0) {
      state.values[instruction] = origin;
    }
  }

  void workItemComplete(const WorkItem* item) override {
    items_.erase(item);
    shadows_.erase(item->getPrivateMemory());
  }

  void workGroupComplete(const WorkGroup* group) override {
    shadows_.erase(group->getLocalMemory());
  }

  void kernelEnd(const oclgrind::KernelInvocation*) override {
    // If it cannot be told, nobody is accused.
    report(event::Techniques{through_local_ || origins_.is_full(),
                             through_image_ || origins_.is_full()});
    for (const auto& [address, slice] : std::exchange(slices_, {})) {
      report_slice(address, slice);
    }
    has_reported_uninitialised_ = false;
    site_numbers_.clear();  // The kernel's code may be released.
  }

 private:
  using StepKind = Origins::Step::Kind;
  using AnomalyKind = event::Anomaly::Kind;

  struct Cell {
    Origin origin = 0;
    bool is_written = false;  // By a kernel.
  };

  struct Item {
    std::unordered_map<Value, Origin> values;
    std::unordered_map<size_t, Value> names;  // Of variables, by address.
    std::vector<Value> calls;
    Origin decided_by = 0;

    Origin of(Value value) const {
      const auto found = values.find(value);
      return found == values.end() ? 0 : found->second;
    }
  };

  struct Read {
    size_t buffer, offset, size;
  };

  std::vector<Cell>& shadow(const Memory* memory, size_t address) {
    return shadows_[memory][memory->extractBuffer(address)];
  }

  Cell* cells(const Memory* memory, size_t address) {
    std::vector<Cell>& all = shadow(memory, address);
    all.resize(memory->getBuffer(address)->size);
    return all.data() + memory->extractOffset(address);
  }

  std::uint32_t site_of(Value instruction) {
    const auto [entry, is_new] = site_numbers_.try_emplace(instruction, sites_.size());
    if (is_new) {
      sites_.push_back(site(instruction));
    }
    return entry->second;
  }

  Origin after_anomaly(Origin origin, AnomalyKind kind, Value instruction,
                       const std::string& text) {
    const bool is_read =
        kind == AnomalyKind::unwritten_variable || kind == AnomalyKind::unwritten_local;
    anomalies_.emplace_back(kind, text);
    return origins_.after(
        origin, {is_read ? StepKind::uninitialised_read : StepKind::anomaly, site_of(instruction),
                 static_cast<std::uint32_t>(anomalies_.size() - 1)});
  }

  event::Anomaly anomaly_at(const Origins::Step& step) const {
    return {sites_[step.site], anomalies_[step.detail].first, anomalies_[step.detail].second};
  }

  Origin with_anomaly(Origin origin, const WorkItem* item, Value instruction,
                      const TypedValue& result) {
    if (const std::string text = overflow_in(item, instruction, result); !text.empty()) {
      return after_anomaly(origin, AnomalyKind::overflow, instruction, text);
    }
    if (const std::string text = new_nan_in(item, instruction, result); !text.empty()) {
      return after_anomaly(origin, AnomalyKind::not_a_number, instruction, text);
    }
    return origin;
  }

  // The origin of bytes that no kernel has written.
  Origin first_read(const MemoryAccess& access) {
    const Value instruction = access.instruction();
    const size_t offset = access.memory->extractOffset(access.address);
    if (access.is_in(oclgrind::AddrSpaceGlobal)) {
      reads_.push_back({access.memory->extractBuffer(access.address), offset, access.size});
      return origins_.after(
          0, {StepKind::read, site_of(instruction), static_cast<std::uint32_t>(reads_.size() - 1)});
    }
    if (instruction != nullptr && opcode(instruction) == Opcode::load &&
        is_only_stored_again(instruction)) {
      return 0;
    }
    if (access.is_in(oclgrind::AddrSpaceLocal)) {
      return after_anomaly(0, AnomalyKind::unwritten_local, instruction, "");
    }
    const Value variable = items_[access.item].names[access.address - offset];
    return after_anomaly(0, AnomalyKind::unwritten_variable, instruction,
                         variable != nullptr ? name_of(variable) : "");
  }

  void accessed(const MemoryAccess& access) override {
    if (origins_.is_full()) {
      return;
    }
    if (access.writes && access.item == nullptr) {
      write(access, std::exchange(loaded_, 0));
      return;
    }
    if (access.writes) {
      stores_.push_back(access);  // What is stored is known once the instruction is done.
      return;
    }
    const Cell* first = cells(access.memory, access.address);
    // A vector of three is loaded as four, and a structure with its gaps.
    const size_t meant = access.is_in(oclgrind::AddrSpaceGlobal) ? access.size : 1;
    const bool is_fresh =
        std::any_of(first, first + meant, [](Cell cell) { return !cell.is_written; });
    Origin origin = is_fresh ? first_read(access) : 0;
    for (size_t i = 0; i < access.size; ++i) {
      origin = i > 0 && first[i].origin == first[i - 1].origin
                   ? origin
                   : origins_.join(origin, first[i].origin);
    }
    if (!is_fresh && target_.elements != 0 && access.is_in(oclgrind::AddrSpaceGlobal)) {
      origin = origins_.after(origin, {StepKind::reread, site_of(access.instruction()), 0});
    }
    if (access.is_in(oclgrind::AddrSpaceLocal)) {
      origin = origins_.passing_local(origin);
    } else if (access.is_in(oclgrind::AddrSpaceGlobal) && access.item != nullptr &&
               is_image_function(access.instruction())) {
      origin = origins_.passing_image(origin);
    }
    loaded_ = origins_.join(loaded_, origin);
  }

  void write(const MemoryAccess& store, Origin origin) {
    std::fill_n(cells(store.memory, store.address), store.size, Cell{origin, true});
    if (!store.is_in(oclgrind::AddrSpaceGlobal)) {
      return;
    }
    const Value instruction = store.instruction();
    through_local_ = through_local_ || origins_.passed_local(origin);
    through_image_ = through_image_ || origins_.passed_image(origin) ||
                     (instruction != nullptr && is_image_function(instruction));
    if (const Origins::Step* read = origins_.uninitialised_read(origin);
        read != nullptr && !std::exchange(has_reported_uninitialised_, true)) {
      report(event::UninitialisedResult{anomaly_at(*read)});
    }
    if (target_.elements == 0) {
      return;
    }
    const size_t size = store.memory->getBuffer(store.address)->size;
    const size_t each = target_.bytes_each != 0 ? target_.bytes_each : size / target_.elements;
    const size_t offset = store.memory->extractOffset(store.address);
    const size_t wanted = target_.element * each + target_.byte;
    if (target_.byte < each && (target_.element + 1) * each <= size && wanted >= offset &&
        wanted < offset + store.size) {
      slices_[store.address - offset + target_.element * each] = {
          site(instruction), store.item_id(), std::string(each, '\0')};
    }
  }

  void report_slice(size_t address, event::Slice slice) {
    constexpr size_t most_reads = 1 << 14;
    const Memory* memory = m_context->getGlobalMemory();
    const std::vector<Origins::Step> steps =
        origins_.steps_to(cells(memory, address)[target_.byte].origin);
    std::set<std::pair<StepKind, std::uint32_t>> told;
    for (auto step = steps.rbegin(); step != steps.rend() && slice.reads.size() < most_reads;
         ++step) {
      const bool is_new = told.emplace(step->kind, step->site).second;
      if (step->kind == StepKind::read) {
        const Read& read = reads_[step->detail];
        slice.reads.push_back({sites_[step->site], read.buffer, read.offset, read.size});
      } else if (is_new && step->kind == StepKind::reread) {
        slice.rereads.push_back(sites_[step->site]);
      } else if (is_new) {
        slice.anomalies.push_back(anomaly_at(*step));
      }
    }
    // Half a slice would say that inputs were not read.
    if (!origins_.is_full() && slice.reads.size() < most_reads) {
      std::memcpy(slice.bytes.data(), memory->getPointer(address), slice.bytes.size());
      report(slice);
    }
  }

  const Target target_ = options().tracked.value_or(Target());
  Origins origins_;
  std::unordered_map<const Memory*, std::unordered_map<size_t, std::vector<Cell>>> shadows_;
  std::unordered_map<const WorkItem*, Item> items_;
  Origin loaded_ = 0;                 // By the instruction under way,
  std::vector<MemoryAccess> stores_;  // and stored by it.

  // What the steps' numbers stand for.
  std::unordered_map<Value, std::uint32_t> site_numbers_;
  std::vector<Site> sites_;
  std::vector<Read> reads_;
  std::vector<std::pair<AnomalyKind, std::string>> anomalies_;

  std::map<size_t, event::Slice> slices_;  // In this launch, by the element's address.
  bool through_local_ = false, through_image_ = false;
  bool has_reported_uninitialised_ = false;  // In this launch.
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_data_flow_tracker(const oclgrind::Context* context) {
  return std::make_unique<DataFlowTracker>(context);
}

}  // namespace tutor::simulator
