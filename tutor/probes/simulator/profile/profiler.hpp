// Counts what an NVIDIA GPU would do on each line of each launch.
#pragma once

#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::simulator {

class Profiler : public oclgrind::Plugin {
 public:
  explicit Profiler(const oclgrind::Context* context);
  ~Profiler() override;

  bool isThreadSafe() const override { return false; }

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override;
  void kernelEnd(const oclgrind::KernelInvocation* invocation) override;
  void workGroupBegin(const oclgrind::WorkGroup* group) override;
  void workGroupBarrier(const oclgrind::WorkGroup* group, uint32_t flags) override;
  void workGroupComplete(const oclgrind::WorkGroup* group) override;
  void instructionExecuted(const oclgrind::WorkItem* item, const llvm::Instruction* instruction,
                           const oclgrind::TypedValue& result) override;
  void log(oclgrind::MessageType type, const char* message) override;

  void memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, size_t address,
                  size_t size) override;
  void memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkItem* item, size_t address,
                   size_t size, const uint8_t* data) override;
  void memoryAtomicLoad(const oclgrind::Memory* memory, const oclgrind::WorkItem* item,
                        oclgrind::AtomicOp op, size_t address, size_t size) override;
  // These two are async_work_group_copy's.
  void memoryLoad(const oclgrind::Memory* memory, const oclgrind::WorkGroup* group, size_t address,
                  size_t size) override;
  void memoryStore(const oclgrind::Memory* memory, const oclgrind::WorkGroup* group, size_t address,
                   size_t size, const uint8_t* data) override;

 private:
  class Launch;

  std::string last_source_;
  std::unique_ptr<Launch> launch_;
  std::map<std::string, Count> spent_by_kernel_;
};

}  // namespace tutor::simulator
