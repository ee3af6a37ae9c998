#include <algorithm>
#include <map>

#include "tutor/analysis/host/host.hpp"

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
    if (const auto known = by_handle.find(call.get(field::object)); known != by_handle.end()) {
      Object& object = ledger.objects[known->second];
      // A released object lives on while another one needs it, and can be asked for and retained.
      if (starts_with(call.function, "clRetain") && call.succeeded()) {
        ++object.references;
      }
      ledger.note_use(object, call);
      if (call.is_release() && object.references > 0) {
        --object.references;
        object.released_by = object.references == 0 ? &call : object.released_by;
      }
    }
    for (const Parameter& parameter :
         call.is_launch() ? trace.parameters(call) : std::vector<Parameter>()) {
      const auto known =
          by_handle.find(parameter.set != nullptr ? parameter.set->get(field::value) : 0);
      if (known != by_handle.end()) {
        ledger.note_use(ledger.objects[known->second], call);
      }
    }
    for (const bool is_event : {false, true}) {
      if (const std::uint64_t handle = call.get(is_event ? field::event : field::made);
          handle != 0) {
        by_handle[handle] = ledger.objects.size();
        ledger.objects.push_back({&call, is_event});
      }
    }
  }
  return ledger;
}

struct Noun {
  const char *made_by, *name, *release;
  Cause cause;
};

Noun noun_for(const Object& object) {
  static constexpr Noun nouns[] = {
      {"clCreateContext", "context", "clReleaseContext", Cause::context_leaked},
      {"clCreateCommandQueue", "queue", "clReleaseCommandQueue", Cause::queue_leaked},
      {"clCreateProgram", "program", "clReleaseProgram", Cause::program_leaked},
      {"clLinkProgram", "program", "clReleaseProgram", Cause::program_leaked},
      {"clCreateKernel", "kernel", "clReleaseKernel", Cause::kernel_leaked},
      {"clCreateBuffer", "buffer", "clReleaseMemObject", Cause::buffer_leaked},
      {"clCreateSubBuffer", "buffer", "clReleaseMemObject", Cause::buffer_leaked},
      {"clCreateImage", "image", "clReleaseMemObject", Cause::image_leaked},
      {"clCreateSampler", "sampler", "clReleaseSampler", Cause::sampler_leaked}};
  for (const Noun& noun : nouns) {
    if (!object.is_event && starts_with(object.made_by->function, noun.made_by)) {
      return noun;
    }
  }
  return {"", "event", "clReleaseEvent", Cause::event_leaked};
}

Finding late_use_finding(const Ledger& ledger) {
  const bool twice = ledger.late_use->is_release();
  Finding finding = {
      Kind::api_error, twice ? Cause::released_twice : Cause::used_after_release,
      ledger.late_use->where,
      cat(ledger.late_use->function, " is given an object that was released",
          in_line(ledger.early_release->where, ledger.late_use->where),
          twice ? ". Release each object once." : ". Release it after its last use.")};
  finding.origin = ledger.early_release->where;
  return finding;
}

std::vector<Object> leaked_objects(const Trace& trace) {
  const std::vector<Object> all = count_references(trace).objects;
  std::vector<Object> leaked;
  std::copy_if(all.begin(), all.end(), std::back_inserter(leaked),
               [](const Object& object) { return object.references > 0; });
  return leaked;
}

}  // namespace

Findings find_leaks(const Trace& trace) {
  constexpr size_t most_findings = 12;
  std::vector<Object> leaked = leaked_objects(trace);
  Findings findings;
  while (!leaked.empty() && findings.size() < most_findings) {
    const Object first = leaked.front();
    const auto others = std::remove_if(leaked.begin(), leaked.end(), [&](const Object& object) {
      return object.made_by->get(field::stack) == first.made_by->get(field::stack);
    });
    const auto count = leaked.end() - others;
    leaked.erase(others, leaked.end());
    const Noun noun = noun_for(first);
    findings.push_back(
        {Kind::leak, noun.cause, first.made_by->where,
         cat(count == 1 ? cat("The ", noun.name) : cat("Each of ", count, " ", noun.name, "s"),
             " that this ", first.made_by->function, " makes is never released. Call ",
             noun.release, " when it is no longer needed.")});
  }
  return findings;
}

Findings with_leaks_as_one(Findings findings, const Trace& trace) {
  const auto is_leak = [](const Finding& finding) { return finding.kind == Kind::leak; };
  if (std::count_if(findings.begin(), findings.end(), is_leak) < 2) {
    return findings;
  }
  constexpr size_t most_places = 6;
  struct Sort {
    size_t count = 0;
    std::vector<std::string> places;
  };
  const std::vector<Object> leaked = leaked_objects(trace);
  std::map<std::pair<std::string, std::string>, Sort> sorts;
  for (const Object& object : leaked) {
    Sort& sort = sorts[{noun_for(object).name, noun_for(object).release}];
    ++sort.count;
    const Location& where = object.made_by->where;
    const std::string place =
        sort.places.size() < most_places ? cat(where.file, ":", where.line) : "others";
    if (where.line != 0 && std::count(sort.places.begin(), sort.places.end(), place) == 0) {
      sort.places.push_back(place);
    }
  }
  const auto first = std::find_if(findings.begin(), findings.end(), is_leak);
  first->message = cat(leaked.size(), " objects are never released. This ",
                       leaked.front().made_by->function, " makes the first.");
  for (const auto& [noun, sort] : sorts) {
    first->details.push_back(cat("Call ", noun.second, " for ", count_of(sort.count, noun.first),
                                 sort.places.empty() ? "" : ", from ", join(sort.places, ", "),
                                 "."));
  }
  findings.erase(std::remove_if(first + 1, findings.end(), is_leak), findings.end());
  return findings;
}

Findings find_use_after_release(const Trace& trace) {
  const Ledger ledger = count_references(trace);
  return ledger.late_use != nullptr ? Findings{late_use_finding(ledger)} : Findings{};
}

}  // namespace tutor
