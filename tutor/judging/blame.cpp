// Finds out whether a fault that shows in the kernel is the host program's.
#include "tutor/analysis/host/host.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/halves.hpp"

namespace tutor {
namespace {

struct Difference {
  enum class In { flags, size, number, data, range, format, options } in;
  const Call* call;  // The student's.
  std::string text;
  std::vector<std::uint64_t> replacement = {};  // For a number: see Conditions.
};

using In = Difference::In;

const Call* upload_into(const Trace& trace, const Call& made, const Call& launch) {
  const Call* last = made.has(field::uploaded) ? &made : nullptr;
  for (const Call& call : trace.calls) {
    const bool fills_it =
        call.position < launch.position && call.has(field::uploaded) && trace.maker(call) == &made;
    last = fills_it ? &call : last;
  }
  return last;
}

class TraceComparison {
 public:
  // Launch by launch, as far as both launch the same kernels.
  TraceComparison(const Trace& own, const Trace& model) : own_(own), model_(model) {
    constexpr size_t most_launches = 8;
    const std::vector<const Call*> ours = launches_of(own);
    const std::vector<const Call*> theirs = launches_of(model);
    for (size_t i = 0; i < std::min({ours.size(), theirs.size(), most_launches}); ++i) {
      if (own.maker(*ours[i])->get(field::name) == model.maker(*theirs[i])->get(field::name)) {
        compare_launches(*ours[i], *theirs[i]);
      }
    }
  }

  std::vector<Difference> differences;

 private:
  static std::vector<const Call*> launches_of(const Trace& trace) {
    std::vector<const Call*> launches;
    for (const Call& call : trace.calls) {
      if (call.is_launch() && trace.maker(call) != nullptr) {
        launches.push_back(&call);
      }
    }
    return launches;
  }

  void compare_launches(const Call& ours, const Call& theirs) {
    const std::vector<Parameter> given = own_.parameters(ours);
    const std::vector<Parameter> due = model_.parameters(theirs);
    for (size_t i = 0; i < std::min(given.size(), due.size()); ++i) {
      if (given[i].set == nullptr || due[i].set == nullptr) {
        continue;
      }
      const std::uint64_t bits = given[i].set->get(field::value);
      const std::uint64_t due_bits = due[i].set->get(field::value);
      const Call* made = own_.maker(*given[i].set, field::value);
      const Call* due_made = model_.maker(*due[i].set, field::value);
      if (value_text(given[i], bits) != value_text(given[i], due_bits)) {
        differences.push_back(
            {In::number,
             given[i].set,
             cat("The kernel gets ", value_text(given[i], bits), " for ", given[i].title(),
                 ", and needs ", value_text(given[i], due_bits), "."),
             {i, bits, due_bits}});
      } else if (made != nullptr && due_made != nullptr) {
        compare_objects(given[i], *made, *due_made);
        compare_uploads(given[i], upload_into(own_, *made, ours),
                        upload_into(model_, *due_made, theirs));
      } else if (given[i].set->get(field::size) < due[i].set->get(field::size)) {
        differences.push_back(
            {In::size, given[i].set,
             cat("This gives ", given[i].title(), " ", given[i].set->get(field::size),
                 " bytes of local memory, where the solution gives it ",
                 due[i].set->get(field::size), ".")});
      }
    }
    if (ours.get(field::global) != theirs.get(field::global) ||
        ours.get(field::local) != theirs.get(field::local)) {
      differences.push_back({In::range, &ours,
                             cat("This launch has ", shape_of(ours), ", where the solution's has ",
                                 shape_of(theirs), ".")});
    }
    const Call* build = own_.first_successful("clBuildProgram");
    const Call* due_build = model_.first_successful("clBuildProgram");
    if (build != nullptr && due_build != nullptr &&
        contains(due_build->get(field::options), "-D") &&
        build->get(field::options) != due_build->get(field::options)) {
      differences.push_back(
          {In::options, build,
           cat("The build's options are \"", build->get(field::options),
               "\", where the solution's are \"", due_build->get(field::options), "\".")});
    }
  }

  static std::string shape_of(const Call& launch) {
    const std::string group = sizes_text(launch.get(field::local));
    return cat(sizes_text(launch.get(field::global)), " work-items",
               group.empty() ? "" : " in groups of " + group);
  }

  void compare_objects(const Parameter& parameter, const Call& made, const Call& due) {
    const auto differs = [&](auto field) { return made.get(field) != due.get(field); };
    const std::uint64_t access = made.get(field::flags) & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY);
    const std::string this_one = cat("What is made here for ", parameter.title());
    if ((access & ~due.get(field::flags)) != 0) {
      differences.push_back(
          {In::flags, &made,
           cat(this_one, " is ",
               access == CL_MEM_READ_ONLY ? "CL_MEM_READ_ONLY." : "CL_MEM_WRITE_ONLY.")});
    }
    if (made.get(field::size) < due.get(field::size)) {
      differences.push_back({In::size, &made,
                             cat(this_one, " holds ", made.get(field::size), " bytes, and needs ",
                                 due.get(field::size), ".")});
    }
    if (differs(field::extent)) {
      differences.push_back({In::size, &made,
                             cat(this_one, " is ", sizes_text(made.get(field::extent)),
                                 ", and should be ", sizes_text(due.get(field::extent)), ".")});
    }
    for (const auto& [field, what] : {std::pair(field::order, "channel order"),
                                      {field::channel_type, "data type"},
                                      {field::filter, "filter mode"},
                                      {field::addressing, "addressing mode"},
                                      {field::normalised, "kind of coordinates"}}) {
      if (differs(field)) {
        differences.push_back(
            {In::format, &made, cat(this_one, " has another ", what, " than the kernel needs.")});
      }
    }
  }

  void compare_uploads(const Parameter& parameter, const Call* upload, const Call* due) {
    if (upload != nullptr && due != nullptr &&
        upload->get(field::uploaded) != due->get(field::uploaded)) {
      differences.push_back(
          {In::data, upload,
           cat("The data uploaded here is not what ", parameter.title(), " should hold.")});
    }
  }

  const Trace& own_;
  const Trace& model_;
};

// The differences that can explain a finding of this kind, the likeliest first.
std::vector<In> suspects_for(Kind kind) {
  return kind == Kind::memory_flags ? std::vector{In::flags}
         : kind == Kind::image_misuse
             ? std::vector{In::format}
             : std::vector{In::size, In::number, In::format, In::data, In::options, In::range};
}

std::optional<Difference> likeliest(const Program& program, const Case& test, Kind kind,
                                    const std::vector<Difference>& differences) {
  for (const Difference& difference : differences) {
    Conditions mended;
    mended.replaced_arguments = difference.replacement;
    if (kind != Kind::memory_flags && difference.in == In::number && differences.size() > 1 &&
        run_case(program, test, mended).gives(test.expect(test))) {
      return difference;
    }
  }
  for (const In in : suspects_for(kind)) {
    for (const Difference& difference : differences) {
      if (difference.in == in) {
        return difference;
      }
    }
  }
  return std::nullopt;
}

// No host program makes a kernel do these.
bool is_the_kernels_own(const Finding& finding) {
  for (const Cause cause : {Cause::missing_barrier, Cause::wrong_fence,
                            Cause::uninitialised_variable, Cause::open_todo}) {
    if (finding.cause == cause) {
      return true;
    }
  }
  return finding.kind < Kind::image_misuse || finding.kind > Kind::wrong_output ||
         finding.kind == Kind::timeout;
}

}  // namespace

void blame_host_if_due(const Program& program, const Sources& solution, const Case& test,
                       Finding& finding) {
  const Sources& own = program.sources();
  if (finding.where.file != own.kernel.name || is_the_kernels_own(finding) ||
      own.host.text == solution.host.text || !signatures_match(own, solution)) {
    return;
  }
  const Program exchanged(with_solutions_host(own, solution), program.settings());
  const Run model = exchanged.compiled().executable.empty() ? Run() : run_case(exchanged, test);
  const Trace trace = model.gives(test.expect(test)) ? run_case(program, test).trace : Trace();
  const Call* launch = trace.last_launch();
  // The kernel that ran may be one in the host program's own text.
  if (launch == nullptr || !contains(trace.source_of(*launch), trim(own.kernel.text))) {
    return;
  }
  if (finding.kind < Kind::crash) {
    const Simulation simulation = simulate(exchanged, {&test});
    if (simulation.skip_reason || !simulation.findings.empty()) {
      return;
    }
  }

  const std::optional<Difference> difference =
      likeliest(program, test, finding.kind, TraceComparison(trace, model.trace).differences);
  const std::string symptom =
      finding.where.line == 0
          ? finding.message
          : cat("In ", own.kernel.name, ":", finding.where.line, ": ", finding.message);
  const bool is_vague = finding.cause == finding.pattern || finding.cause == Cause::wrong_inputs;
  finding.details.insert(
      finding.details.begin(),
      "The kernel is right: it gives the right result under the solution's host program.");
  finding.message =
      cat(difference ? difference->text : "The mistake is in the host program.", " ", symptom);
  finding.where = difference ? difference->call->where : Location{own.host.name, 0};
  finding.cause = !is_vague                                    ? finding.cause
                  : difference && difference->in == In::number ? Cause::wrong_argument
                                                               : Cause::host_at_fault;
}

}  // namespace tutor
