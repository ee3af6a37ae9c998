// Any bytes give a list of Oclgrind's events and a trace of calls that the judges can walk.
#include "tests/fuzz/fuzzing.hpp"
#include "tutor/judging/oclgrind_log.hpp"
#include "tutor/running/trace.hpp"

namespace {

void try_log(const std::string& bytes) {
  for (const tutor::OclgrindEvent& event : tutor::parse_oclgrind_log(bytes)) {
    fuzzing::require(!event.accesses.empty(), "an event has an access");
    for (const tutor::Access& access : event.accesses) {
      fuzzing::require(access.line >= 0 && access.column >= 0, "a place is not negative");
    }
  }
}

void try_trace(const std::string& bytes) {
  const tutor::Trace trace = tutor::parse_trace(bytes);
  std::uint64_t position = 0;
  for (const tutor::Call& call : trace.calls) {
    fuzzing::require(call.position > position, "calls are in order");
    position = call.position;
    const tutor::Call* maker = trace.maker(call);
    fuzzing::require(maker == nullptr || maker->position < position, "a maker comes first");
    fuzzing::require(trace.source_of(call).size() < bytes.size(), "a source stands in the text");
    fuzzing::require(!(call.succeeded() && call.failed()), "a call has one outcome");
    fuzzing::require(
        tutor::sizes_text(call.numbers("global")).empty() == call.text("global").empty(),
        "a range can be shown");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  // Random bytes seldom get as far as an access or a kernel.
  const std::string bytes(data, data + size);
  try_log(bytes);
  try_log("Invalid read\n\tEntity: Global(" + bytes);
  try_log("Invalid read\n\tAt line " + bytes);
  try_trace(bytes);
  try_trace("1\tmade=7\tsource=x\n2\tobject=7\tmade=8\n3\tobject=8\tglobal=" + bytes);
  return 0;
}
