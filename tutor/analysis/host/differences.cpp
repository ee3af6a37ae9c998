// What a program's calls do otherwise than a model's.
#include <algorithm>

#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

struct Difference {
  enum class In { flags, size, number, data, range, format, options } in;
  const Call* call;  // The student's.
  std::string text;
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
            {In::number, given[i].set,
             cat("The kernel gets ", value_text(given[i], bits), " for ", given[i].title(),
                 ", and needs ", value_text(given[i], due_bits), ".")});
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

}  // namespace

std::optional<HostCause> find_difference(const Trace& own, const Trace& model, Kind kind) {
  const TraceComparison comparison(own, model);
  for (const In in : suspects_for(kind)) {
    for (const Difference& difference : comparison.differences) {
      if (difference.in == in) {
        return HostCause{in == In::number ? Cause::wrong_argument : Cause::host_at_fault,
                         difference.text, difference.call};
      }
    }
  }
  return std::nullopt;
}

}  // namespace tutor
