// Explains an output that is there, but wrong.
#include <algorithm>
#include <cstring>
#include <future>
#include <set>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/output/backward_slice.hpp"
#include "tutor/judging/output/comparison.hpp"
#include "tutor/judging/output/host_causes.hpp"
#include "tutor/judging/output/patterns.hpp"
#include "tutor/judging/output/wrong_arguments.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

std::string output_size_text(const Case& test, const Grid& grid) {
  return test.output->is_picture
             ? cat(grid.width, "x", grid.height, " pixels")
             : cat("an array of shape (",
                   replace_all(sizes_text({grid.shape.begin(), grid.shape.end()}), "x", ", "), ")");
}

std::string values_text(const Grid& grid, Place at, int channels) {
  std::vector<std::string> values(std::min(channels, 8));
  for (size_t channel = 0; channel < values.size(); ++channel) {
    values[channel] = cat(grid.at(at.x, at.y, static_cast<int>(channel)));
  }
  return values.size() == 1 ? values[0] : "(" + join(values, ", ") + ")";
}

std::string first_wrong_value(const Case& test, const Expected& expected, const Grid& got) {
  if (got.shape != expected.grid.shape) {
    return cat("The output is ", output_size_text(test, got), ", but should be ",
               output_size_text(test, expected.grid), ".");
  }
  const std::vector<size_t> wrong = expected.wrong_indices(got);
  const Place at = place_of(got, wrong.front());
  const double tolerance = expected.tolerance(wrong.front());
  const bool in_place = test.input().shape == got.shape;
  const auto is_opaque = [&](const Grid& grid) { return grid.at(at.x, at.y, alpha) == 255; };
  const bool is_picture = test.output->is_picture;
  // A program that works on RGB has never seen the alpha that the checker adds.
  const bool just_rgb = is_picture && is_opaque(got) && is_opaque(expected.grid) &&
                        (!in_place || is_opaque(test.input()));
  const int channels = just_rgb ? 3 : got.channels;
  std::set<size_t> pixels;
  for (const size_t index : wrong) {
    pixels.insert(is_picture ? index / got.channels : index);
  }
  size_t judged = 0;
  for (size_t index = 0; index < got.values.size(); index += is_picture ? got.channels : 1) {
    judged += expected.tolerance(index) == not_judged ? 0 : 1;
  }
  const std::string total =
      count_of(std::max(judged, pixels.size()),
               cat(judged * (is_picture ? got.channels : 1) < got.values.size() ? "judged " : "",
                   is_picture ? "pixel" : "value"));
  return cat(pixels.size(), " of ", total, pixels.size() == 1 ? " is" : " are",
             " wrong. The first is at ", place_text(*test.output, got, at), ": ",
             in_place ? cat("the input is ", values_text(test.input(), at, channels), ", ") : "",
             "expected ", values_text(expected.grid, at, channels),
             is_picture && tolerance > 0 ? cat(" within ", tolerance) : "", ", yours ",
             values_text(got, at, channels), ".");
}

double poison_value(const Case& test, int byte) {
  float value = 0;
  std::memset(&value, byte, sizeof(value));
  return test.output->is_picture ? byte : value;
}

struct Poisoning {
  std::vector<size_t> affected;  // Values that the poison changes beyond their tolerance.
  bool is_bare = false;          // They are the poison itself.
  bool is_unstable = false;      // The output changes even when the poison does not.
  bool upload_varies = false;    // So does the first upload, which therefore is not the input.
};

const Call* first_upload(const Trace& trace) {
  return trace.first(
      [](const Call& call) { return call.has(field::uploaded) && call.has(field::pointer); });
}

Poisoning try_other_poison(const Program& program, const Case& test, const Expected& expected,
                           const Run& run, Conditions conditions) {
  const Grid& got = *run.output;
  Poisoning result;
  const auto run_again = [&](int poison) {
    conditions.poison = poison;
    const Run again = run_case(program, test, conditions);
    const Call* upload = first_upload(run.trace);
    const Call* twin = first_upload(again.trace);
    result.upload_varies = upload != nullptr && twin != nullptr &&
                           upload->get(field::uploaded) != twin->get(field::uploaded);
    return again.output && again.output->shape == got.shape ? *again.output : got;
  };
  const auto same = [](double a, double b) { return a == b || (a != a && b != b); };
  const auto are_same = [&](const Grid& a, const Grid& b) {
    return std::equal(a.values.begin(), a.values.end(), b.values.begin(), same);
  };
  const Grid other = run_again(protocol::second_poison);
  for (size_t i = 0; i < got.values.size(); ++i) {
    if (!same(got.values[i], other.values[i]) &&
        !(expected.accepts(got, i) && expected.accepts(other, i))) {
      result.affected.push_back(i);
    }
  }
  result.is_bare = std::all_of(result.affected.begin(), result.affected.end(), [&](size_t i) {
    return got.values[i] == poison_value(test, protocol::first_poison) &&
           other.values[i] == poison_value(test, protocol::second_poison);
  });
  if (!result.is_bare) {
    result.is_unstable = !are_same(got, run_again(protocol::first_poison));
  }
  // A race can repeat itself by chance. On one thread, only the poison can make a difference.
  if (!result.is_bare && !result.is_unstable) {
    conditions.threads = 1;
    result.is_unstable =
        are_same(run_again(protocol::first_poison), run_again(protocol::second_poison));
  }
  return result;
}

// `so_far` is what the output alone has shown.
std::optional<HostCause> find_cause_in_host(const Program& program, const Case& test,
                                            const Expected& expected, const Run& run,
                                            const Conditions& conditions, const Finding& so_far,
                                            bool rereads) {
  const bool unwritten = so_far.kind == Kind::unwritten_output;
  std::optional<HostCause> cause = find_host_cause(run.trace, expected, *run.output, unwritten,
                                                   so_far.pattern == Cause::unchanged);
  cause = cause || !rereads ? cause : find_aliased_arguments(run.trace);
  const bool is_open = unwritten || so_far.cause == so_far.pattern;
  return !cause && is_open ? find_wrong_argument(program, test, run, conditions) : cause;
}

// The programs' own lines begin with a word and a colon, such as "device: ".
std::string printed_by_kernel(const Run& run) {
  const Call* launch = run.trace.last_launch();
  std::string printed;
  if (launch != nullptr && contains(code_only(run.trace.source_of(*launch)), "printf")) {
    for (const std::string& line : split(run.process.out.substr(0, 1 << 16), '\n')) {
      const bool is_hosts = starts_with(line, "device: ") || starts_with(line, "kernel: ") ||
                            starts_with(line, "wrote: ");
      printed += is_hosts ? "" : line + "\n";
    }
  }
  return printed.empty() ? "" : "The kernel printed:\n" + excerpt(printed);
}

// What the slice adds to a finding whose cause the output alone has not shown.
std::string cause_from(const BackwardSlice& slice, Finding& finding) {
  if (slice.anomaly) {
    finding.kind = Kind::wrong_output;
    finding.cause = slice.anomaly->cause;
    return slice.anomaly->message;
  }
  if (slice.lacks_inputs && finding.cause == Cause::unknown) {
    finding.cause = Cause::wrong_inputs;
    return "The first wrong value is made from the wrong inputs. Check the index that reads them.";
  }
  return "";
}

// Such a kernel cannot tell one work-group from another.
bool knows_only_local_id(const Trace& trace) {
  const Call* launch = trace.last_launch();
  const std::string code = launch != nullptr ? code_only(trace.source_of(*launch)) : "";
  return contains(code, "get_local_id") && !contains(code, "get_global_") &&
         !contains(code, "get_group_id") && !contains(code, "#include");
}

Finding diagnose(const Program& program, const Case& test, const Run& run,
                 const Conditions& conditions) {
  const Expected expected = test.expect(test);
  const Grid& got = *run.output;
  const bool same_shape = got.shape == expected.grid.shape;
  auto telling =
      std::async(program.settings().jobs > 1 ? std::launch::async : std::launch::deferred, [&] {
        return same_shape ? slice_of(program, test, expected, expected.wrong_indices(got).front(),
                                     conditions)
                          : std::nullopt;
      });
  Finding finding = {Kind::wrong_output,
                     Cause::unknown,
                     {program.sources().kernel.name, 0},
                     "The output is wrong.",
                     {first_wrong_value(test, expected, got)},
                     test.name()};
  finding.log = printed_by_kernel(run);
  std::string pattern_text;
  if (const std::optional<Pattern> pattern = find_pattern(test, expected, got)) {
    finding.cause = finding.pattern = pattern->name;
    pattern_text = pattern->description;
  }

  std::string cause_text;
  const Poisoning poisoning =
      same_shape ? try_other_poison(program, test, expected, run, conditions) : Poisoning();
  const bool unwritten = !poisoning.affected.empty() && !poisoning.is_unstable;
  const std::optional<BackwardSlice> slice = telling.get();
  finding.picture =
      comparison_picture(test, expected, got, slice ? slice->reads : std::vector<Reads>());
  if (slice) {
    finding.where = slice->where;
    finding.details[0] += " " + slice->text;
    finding.culprit = slice->writer;
  }
  if (const Call* launch = run.trace.last_launch();
      launch != nullptr && !arguments_text(run.trace, *launch).empty()) {
    finding.details.push_back(arguments_text(run.trace, *launch));
  }
  if (poisoning.upload_varies) {
    finding.cause = Cause::wrong_upload_pointer;
    finding.where = first_upload(run.trace)->where;
    finding.message =
        "The bytes uploaded here differ from run to run, so they are not the input. For a vector, "
        "pass its data(), not its address.";
    return finding;
  }
  if (poisoning.is_unstable) {
    cause_text =
        "The output changes from one run to the next, as it does with a race or a read out of "
        "bounds.";
  } else if (unwritten && knows_only_local_id(run.trace)) {
    finding.kind = Kind::unwritten_output;
    finding.cause = Cause::local_id_as_index;
    cause_text =
        "get_local_id starts at 0 again in every work-group, so they all do the same part. Use "
        "get_global_id.";
  } else if (unwritten) {
    finding.kind = Kind::unwritten_output;
    finding.cause = poisoning.is_bare ? Cause::never_written : Cause::reads_unwritten_memory;
    pattern_text = finding.pattern == Cause::constant ? "" : pattern_text;
    cause_text = poisoning.is_bare
                     ? cat("Nothing writes ", poisoning.affected.size(), " of the output's ",
                           count_of(got.values.size(), "value"), ", the first at ",
                           place_text(*test.output, got, place_of(got, poisoning.affected.front())),
                           ". A new buffer is not zero: it holds whatever was there.")
                     : "The result is computed from device memory that nothing has written. A new "
                       "buffer is not zero.";
  } else if (const Mistake* mistake = find_mistake(test, expected, got)) {
    finding.cause = Cause::known_mistake;
    finding.mistake = mistake->cause;
    cause_text = mistake->explanation;
    pattern_text = finding.pattern == Cause::rounding ? "" : pattern_text;
  }
  if (!same_shape) {
    // Unless the host has asked the device how long the result is.
    const bool is_hosts =
        got.shape.size() != 1 ||
        std::none_of(run.trace.calls.begin(), run.trace.calls.end(), [](const Call& call) {
          return call.is_download() && call.get(field::size) == sizeof(std::int32_t);
        });
    finding.where = is_hosts ? Location{program.sources().host.name, 0} : finding.where;
  } else if (const std::optional<HostCause> host = find_cause_in_host(
                 program, test, expected, run, conditions, finding, slice && slice->reread)) {
    finding.cause = host->cause;
    finding.where =
        host->call != nullptr ? host->call->where : Location{program.sources().host.name, 0};
    cause_text = host->explanation;
  } else if (slice && (finding.cause == finding.pattern ||
                       (slice->anomaly && finding.cause == Cause::reads_unwritten_memory &&
                        slice->anomaly->cause == Cause::unwritten_local))) {
    const std::string told = cause_from(*slice, finding);
    cause_text = told.empty() ? cause_text : told;
  }
  if (!pattern_text.empty() || !cause_text.empty()) {
    finding.message = trim(cause_text + " " + pattern_text);
  }
  return finding;
}

}  // namespace

Finding explain_wrong_output(const Program& program, const Stage& stage, size_t position,
                             const Run& run, const Conditions& conditions) {
  const Case& smallest = stage.cases[position];
  // Too many causes fit one pixel, so the slice is that of a somewhat larger case if one fails too.
  int tries = is_telling(smallest) ? 0 : 2;
  for (size_t next = position + 1; tries > 0 && next < stage.cases.size(); ++next) {
    const Case& larger = stage.cases[next];
    if (is_telling(larger)) {
      --tries;
      const Run larger_run = run_case(program, larger, conditions);
      if (larger_run.output && !larger_run.gives(larger.expect(larger))) {
        return diagnose(program, larger, larger_run, conditions);
      }
    }
  }
  return diagnose(program, smallest, run, conditions);
}

}  // namespace tutor
