#include "tutor/judging/lifetimes.hpp"

#include <algorithm>
#include <map>

#include "tutor/base/text.hpp"
#include "tutor/judging/arguments.hpp"

namespace tutor {
namespace {

struct Object {
  const Call* made_by;
  bool is_event;  // A command's event, not what the call was for.
  int references = 1;
  const Call* released_by = nullptr;
};

struct Ledger {
  std::vector<Object> objects;
  const Call* late_use = nullptr;       // The first call to be given a released object,
  const Call* early_release = nullptr;  // and the call that had released it.

  void note_use(const Object& object, const Call& user) {
    if (object.references == 0 && late_use == nullptr) {
      late_use = &user;
      early_release = object.released_by;
    }
  }
};

Ledger count_references(const Trace& trace) {
  Ledger ledger;
  std::map<std::uint64_t, size_t> by_handle;
  for (const Call& call : trace.calls) {
    if (const auto known = by_handle.find(call.number("object")); known != by_handle.end()) {
      Object& object = ledger.objects[known->second];
      // A released object lives on while another one needs it, and can be asked for and retained.
      if (starts_with(call.function, "clRetain") && call.succeeded()) {
        ++object.references;
      }
      ledger.note_use(object, call);
      if (call.is_release() && object.references > 0 && --object.references == 0) {
        object.released_by = &call;
      }
    }
    for (const Call* argument : call.is_launch() ? arguments_of(trace, call) : Arguments()) {
      const auto known = by_handle.find(argument != nullptr ? argument->number("value") : 0);
      if (known != by_handle.end()) {
        ledger.note_use(ledger.objects[known->second], call);
      }
    }
    for (const bool is_event : {false, true}) {
      if (const std::uint64_t handle = call.number(is_event ? "event" : "made"); handle != 0) {
        by_handle[handle] = ledger.objects.size();
        ledger.objects.push_back({&call, is_event});
      }
    }
  }
  return ledger;
}

struct Noun {
  const char *made_by, *name, *release;
};

Noun noun_for(const Object& object) {
  static constexpr Noun nouns[] = {{"clCreateContext", "context", "clReleaseContext"},
                                   {"clCreateCommandQueue", "queue", "clReleaseCommandQueue"},
                                   {"clCreateProgram", "program", "clReleaseProgram"},
                                   {"clLinkProgram", "program", "clReleaseProgram"},
                                   {"clCreateKernel", "kernel", "clReleaseKernel"},
                                   {"clCreateBuffer", "buffer", "clReleaseMemObject"},
                                   {"clCreateSubBuffer", "buffer", "clReleaseMemObject"},
                                   {"clCreateImage", "image", "clReleaseMemObject"},
                                   {"clCreateSampler", "sampler", "clReleaseSampler"}};
  for (const Noun& noun : nouns) {
    if (!object.is_event && starts_with(object.made_by->function, noun.made_by)) {
      return noun;
    }
  }
  return {"", "event", "clReleaseEvent"};
}

Finding late_use_finding(const Program& program, const Ledger& ledger) {
  const bool twice = ledger.late_use->is_release();
  return {Kind::api_error, twice ? "released_twice" : "used_after_release",
          program.locate(*ledger.late_use),
          cat(ledger.late_use->function, " is given an object that was released in line ",
              program.locate(*ledger.early_release).line,
              twice ? ". Release each object once." : ". Release it after its last use.")};
}

}  // namespace

Findings find_leaks(const Program& program, const Trace& trace) {
  constexpr size_t most_findings = 12;
  const Ledger ledger = count_references(trace);
  std::vector<Object> leaked;
  std::copy_if(ledger.objects.begin(), ledger.objects.end(), std::back_inserter(leaked),
               [](const Object& object) { return object.references > 0; });

  Findings findings;
  if (ledger.late_use != nullptr && ledger.late_use->is_release()) {
    findings.push_back(late_use_finding(program, ledger));
  }
  while (!leaked.empty() && findings.size() < most_findings) {
    const Object first = leaked.front();
    const auto others = std::remove_if(leaked.begin(), leaked.end(), [&](const Object& object) {
      return object.made_by->text("stack") == first.made_by->text("stack");
    });
    const auto count = leaked.end() - others;
    leaked.erase(others, leaked.end());
    const Noun noun = noun_for(first);
    findings.push_back(
        {Kind::leak, cat(noun.name, "_leaked"), program.locate(*first.made_by),
         cat(count == 1 ? cat("The ", noun.name) : cat("Each of ", count, " ", noun.name, "s"),
             " that this ", first.made_by->function, " makes is never released. Call ",
             noun.release, " when it is no longer needed.")});
  }
  return findings;
}

Findings find_use_after_release(const Program& program, const Trace& trace) {
  const Ledger ledger = count_references(trace);
  return ledger.late_use != nullptr ? Findings{late_use_finding(program, ledger)} : Findings{};
}

}  // namespace tutor
