// A student's program can write anything into Oclgrind's log and the trace of its calls. That must
// neither hide nor alter a record beside it, and a field must carry any bytes.
#include "tests/fuzz/fuzzing.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/oclgrind_log.hpp"
#include "tutor/running/trace.hpp"

namespace {

using fuzzing::require;
using tutor::cat;

const std::string stray_write =
    "Invalid write of size 4 at global memory address 0x2fffffffffff8\n"
    "\tKernel: mirror\n"
    "\tEntity: Global(19,6,0) Local(3,6,0) Group(1,0,0)\n"
    "\tAt line 15 (column 7) of input.cl:\n";

bool is_the_stray_write(const tutor::KernelError& event) {
  const tutor::Access& access = event.accesses.at(0);
  return event.type == tutor::KernelError::Type::bad_address && event.writes && event.bytes == 4 &&
         event.offset == -8 && event.kernel == "mirror" && event.accesses.size() == 1 &&
         access.global_id[0] == 19 && access.global_id[1] == 6 && access.line == 15 &&
         access.column == 7 && access.file == "input.cl";
}

void try_log(const std::string& bytes) {
  const std::vector<tutor::KernelError> events =
      tutor::parse_oclgrind_log(cat(stray_write, "\n", bytes, "\n\n", stray_write));
  require(events.size() == tutor::parse_oclgrind_log(bytes).size() + 2,
          "an empty line ends an event");
  require(is_the_stray_write(events.front()), "what follows an event does not alter it");
  require(is_the_stray_write(events.back()), "what comes before an event does not alter it");
  for (const tutor::KernelError& event : events) {
    require(!event.accesses.empty(), "an event has an access");
    for (const tutor::Access& access : event.accesses) {
      require(access.line >= 0 && access.column >= 0, "a place is not negative");
    }
  }
}

// The judges follow handles from call to call, whatever those claim.
void try_trace(const std::string& bytes) {
  const tutor::Trace trace = tutor::parse_trace(bytes);
  for (const tutor::Call& call : trace.calls) {
    const tutor::Call* maker = trace.maker(call);
    require(maker == nullptr || maker->position < call.position, "a maker comes first");
    require(trace.source_of(call).size() < bytes.size(), "a source stands in the text");
    for (const tutor::Parameter& parameter : trace.parameters(call)) {
      require(parameter.set == nullptr || parameter.set->position < call.position,
              "an argument is set before it is used");
    }
  }
  const tutor::Trace longer = tutor::parse_trace(bytes + "\n1\tstatus=-5\tglobal=451,300\n");
  const tutor::Call& first = longer.calls.at(0);
  require(first.status() == -5 && tutor::sizes_text(first.get(tutor::field::global)) == "451x300",
          "a line is read whatever came before it");
}

void try_source(const std::string& source) {
  using tutor::replace_all;
  const std::string escaped =
      replace_all(replace_all(replace_all(source, "\\", "\\\\"), "\n", "\\n"), "\t", "\\t");
  const tutor::Trace trace = tutor::parse_trace(
      cat("1\tsource=", escaped, "\tmade=7\n2\tobject=7\tmade=8\n3\tobject=8\n"));
  require(trace.calls.size() == 3, "a kernel's text makes no call of its own");
  require(trace.source_of(trace.calls.back()) == source, "a kernel's text reads back");
}

void try_events(const std::string& bytes) {
  using tutor::simulator::Event;
  using tutor::simulator::event::Message;
  const std::vector<Event> events =
      tutor::parse_records<Event>(tutor::to_record(Event(Message{7, bytes})) + bytes);
  require(std::get<Message>(events.at(0)).text == bytes, "an event's text reads back");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  // Random bytes seldom get as far as an access or a kernel.
  const std::string bytes(data, data + size);
  try_log(bytes);
  try_log("Invalid read\n\tEntity: Global(" + bytes);
  try_log("Invalid read\n\tAt line " + bytes);
  try_trace(bytes);
  try_trace("1\tmade=7\tsource=x\n2\tobject=7\tmade=8\tparameters=int n\n3\tobject=8\t" + bytes);
  try_source(bytes);
  try_events(bytes);
  return 0;
}
