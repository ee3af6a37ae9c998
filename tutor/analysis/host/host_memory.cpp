// The host's side of a transfer: memory that is the wrong one, or goes too soon.
#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

bool is_used_after(const Trace& trace, const Call& made, std::uint64_t position) {
  return trace.any([&](const Call& call) {
    if (call.position <= position || !call.has(field::lane)) {
      return false;
    }
    for (const Parameter& parameter :
         call.is_launch() ? trace.parameters(call) : std::vector<Parameter>()) {
      if (parameter.set != nullptr && trace.maker(*parameter.set, field::value) == &made) {
        return true;
      }
    }
    return call.is_download() && trace.maker(call) == &made;
  });
}

Finding lost_source(const Call& write) {
  const bool is_freed = write.has(field::freed);
  return {Kind::data_race,
          is_freed ? Cause::source_freed : Cause::source_changed,
          write.where,
          cat("This ", write.function, " does not block, and its source is ",
              is_freed ? "freed" : "changed", " before the program has waited for it."),
          {"The driver may read the source at any time until the write is complete. Pass CL_TRUE, "
           "or leave the memory alone until then."}};
}

Finding lost_store(const Call& made) {
  const bool is_freed = !made.has(field::changed);
  return {Kind::data_race,
          is_freed ? Cause::source_freed : Cause::source_changed,
          made.where,
          cat("This CL_MEM_USE_HOST_PTR memory is ",
              is_freed ? "freed while its buffer is still in use."
                       : "changed without a map after its buffer is made. A GPU may have copied it "
                         "by then."),
          {"CL_MEM_USE_HOST_PTR lends the memory to the buffer. CL_MEM_COPY_HOST_PTR copies it at "
           "once."}};
}

}  // namespace

Findings find_lost_host_memory(const Trace& trace) {
  if (!trace.is_whole()) {
    return {};
  }
  for (const Call& call : trace.calls) {
    if (call.is_upload() && (call.has(field::freed) || call.has(field::changed))) {
      return {lost_source(call)};
    }
  }
  const Call* made = trace.first([&](const Call& call) {
    const bool is_input = (call.get(field::flags) & CL_MEM_WRITE_ONLY) == 0;
    return call.has(field::made) &&
           ((call.has(field::changed) && is_input) ||
            (call.has(field::freed) && is_used_after(trace, call, call.get(field::freed))));
  });
  return made != nullptr ? Findings{lost_store(*made)} : Findings();
}

Findings find_vector_for_data(const Trace& trace) {
  const Call* call = trace.first([](const Call& any) { return any.get(field::is_vector) != 0; });
  if (call == nullptr) {
    return {};
  }
  return {{call->is_upload() ? Kind::wrong_output : Kind::crash,
           call->is_upload() ? Cause::wrong_upload_pointer : Cause::wrong_read_pointer, call->where,
           cat("This ", call->function,
               " is given the address of a std::vector, not of its elements. Pass its data().")}};
}

}  // namespace tutor
