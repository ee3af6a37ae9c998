// Explains an output that is there, but wrong.
#include <algorithm>
#include <cstring>
#include <set>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/base/memo.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/output/backward_slice.hpp"
#include "tutor/judging/output/comparison.hpp"
#include "tutor/judging/output/patterns.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

std::string output_text(const Case& test) {
  return test.has_several_outputs() ? "The output " + test.output_file() : "The output";
}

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

// "3 of 91 pixels", for these indices among so many.
std::string share_text(const Case& test, const std::vector<size_t>& indices, size_t count,
                       bool is_part = false) {
  const size_t each = test.output->is_picture ? 4 : 1;
  std::set<size_t> elements;
  for (const size_t index : indices) {
    elements.insert(index / each);
  }
  return cat(elements.size(), " of ",
             count_of(std::max(count / each, elements.size()),
                      cat(is_part ? "judged " : "", each > 1 ? "pixel" : "value")));
}

std::string first_wrong_value(const Case& test, const Expected& expected, const Grid& got) {
  if (got.shape != expected.grid.shape) {
    return cat(output_text(test), " is ", output_size_text(test, got), ", but should be ",
               output_size_text(test, expected.grid), ".");
  }
  const std::vector<size_t> wrong = expected.wrong_indices(got);
  const Place at = place_of(got, wrong.front());
  const double tolerance = expected.tolerance(wrong.front());
  const bool is_picture = test.output->is_picture;
  const bool in_place = !test.inputs.empty() && test.input().shape == got.shape &&
                        (is_picture || test.inputs.size() == 1);
  const auto is_opaque = [&](const Grid& grid) { return grid.at(at.x, at.y, alpha) == 255; };
  // A program that works on RGB has never seen the alpha that the checker adds.
  const bool just_rgb = is_picture && is_opaque(got) && is_opaque(expected.grid) &&
                        (!in_place || is_opaque(test.input()));
  const int channels = just_rgb ? 3 : got.channels;
  size_t judged = 0;
  for (size_t index = 0; index < got.values.size(); ++index) {
    judged += expected.tolerance(index) == not_judged ? 0 : 1;
  }
  return cat(
      test.has_several_outputs() ? cat("In ", test.output_file(), ", ") : "",
      share_text(test, wrong, judged, judged < got.values.size() || test.output->stride > 1),
      wrong.back() / (is_picture ? 4 : 1) == wrong.front() / (is_picture ? 4 : 1) ? " is" : " are",
      " wrong",
      expected.outliers.most > 0 ? cat(", and at most ", expected.outliers.most, " may be") : "",
      ". The first is at ", place_text(*test.output, got, at), ": ",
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

// All that is known of a wrong output of the right shape.
struct Observations {
  const Program& program;
  const Case& test;
  const Expected& expected;
  const Run& run;
  const std::vector<Attempt>& attempts;
  Cause pattern;
  Poisoning poisoning;
  std::optional<BackwardSlice> slice;

  bool is_unwritten() const { return !poisoning.affected.empty() && !poisoning.is_unstable; }
};

struct Explanation {
  Cause cause;
  std::string text;
  std::optional<Location> where;  // If it is not the slice's.
  std::string mistake;
};
using Explained = std::optional<Explanation>;

Explained upload_varies(const Observations& seen) {
  if (!seen.poisoning.upload_varies) {
    return std::nullopt;
  }
  return Explanation{Cause::wrong_upload_pointer,
                     "The bytes uploaded here differ from run to run, so they are not the input. "
                     "For a vector, pass its data(), not its address.",
                     first_upload(seen.run.trace)->where};
}

// Whether all that such a read leaves out is wrong, give or take a lucky few, and nothing else.
bool is_wrong_beyond(const Observations& seen, const Call& read) {
  const std::vector<size_t> wrong = seen.expected.wrong_indices(*seen.run.output);
  const size_t count = seen.expected.grid.values.size();
  const size_t fetched =
      count * read.get(field::size) / seen.run.trace.maker(read)->get(field::size);
  return wrong.front() + alpha >= fetched && 3 * wrong.size() >= 2 * (count - fetched) &&
         read.get(field::size) < count * (seen.test.output->is_picture ? 1 : sizeof(float));
}

Explained host_step_missing(const Observations& seen) {
  const Trace& trace = seen.run.trace;
  // With a library's help, as OpenCV's, data moves through calls that are not on record.
  if (!trace.is_whole() || !trace.any([](const Call& call) { return call.has(field::flags); })) {
    return std::nullopt;
  }
  const std::optional<HostCause> partial = find_partial_read(trace);
  const std::pair<bool, std::optional<HostCause> (*)(const Trace&)> rows[] = {
      {true, find_missing_step},
      {seen.is_unwritten(), find_missing_upload},
      {seen.pattern == Cause::unchanged, find_result_left_behind},
      {partial && is_wrong_beyond(seen, *partial->call), find_partial_read},
      {true, find_missing_dimension},
      {seen.slice && seen.slice->reread, find_aliased_arguments}};
  for (const auto& [fits, find] : rows) {
    if (const std::optional<HostCause> found = fits ? find(trace) : std::nullopt) {
      return Explanation{
          found->cause, found->explanation,
          found->call != nullptr ? found->call->where : Location{seen.run.sources.host.name, 0}};
    }
  }
  return std::nullopt;
}

Explained anomaly(const Observations& seen) {
  if (!seen.slice || !seen.slice->anomaly) {
    return std::nullopt;
  }
  const Finding& found = *seen.slice->anomaly;
  return Explanation{found.cause, found.message, found.where};
}

// It comes early, as what such a read finds may well change from run to run.
Explained read_before_write(const Observations& seen) {
  const Explained any = anomaly(seen);
  return any && is_read_before_write(any->cause) ? any : std::nullopt;
}

Explained unstable(const Observations& seen) {
  if (!seen.poisoning.is_unstable) {
    return std::nullopt;
  }
  return Explanation{seen.pattern,
                     "The output changes from one run to the next, as it does with a race or a "
                     "read out of bounds."};
}

Explained unwritten(const Observations& seen) {
  if (!seen.is_unwritten()) {
    return std::nullopt;
  }
  if (!seen.poisoning.is_bare) {
    return Explanation{Cause::reads_unwritten_memory,
                       "The result is computed from device memory that nothing has written. A new "
                       "buffer is not zero."};
  }
  const Grid& got = *seen.run.output;
  return Explanation{
      Cause::never_written,
      cat("Nothing writes ", share_text(seen.test, seen.poisoning.affected, got.values.size()),
          ", the first at ",
          place_text(*seen.test.output, got, place_of(got, seen.poisoning.affected.front())),
          ". A new buffer is not zero: it holds whatever was there.")};
}

// Whether the program's result on another small case is not that of the mistake.
bool refutes(const Program& program, const Attempt& attempt, const Mistake& mistake,
             Memo<Run>& new_runs) {
  constexpr size_t largest = 300;
  const Case& test = attempt.test();
  const auto same =
      std::find_if(test.mistakes.begin(), test.mistakes.end(),
                   [&](const Mistake& any) { return any.explanation == mistake.explanation; });
  if (same == test.mistakes.end() || test.size() > largest) {
    return false;
  }
  const Expected right = test.expect(test);
  const Expected mistaken = expected_from(*same, test, right);
  if (right.accepts_all(mistaken)) {
    return false;
  }
  if (attempt.passed) {
    return !mistaken.accepts_all(right);
  }
  const Run& run = attempt.run ? *attempt.run
                               : new_runs.get(cat(attempt.stage->name, " ", attempt.position),
                                              [&] { return run_case(program, test); });
  return run.output && !run.gives(mistaken);
}

// Of those that give this output, the first that no other case refutes. Such a case may only show a
// second mistake, so failing that the first will do, unless the output is just the input.
Explained known_mistake(const Observations& seen) {
  Explained found;
  Memo<Run> new_runs;
  for (const Mistake& mistake : seen.test.mistakes) {
    const Expected mistaken = expected_from(mistake, seen.test, seen.expected);
    // One that makes no difference in this case explains nothing.
    if (!seen.run.gives(mistaken) || seen.expected.accepts_all(mistaken)) {
      continue;
    }
    Explanation explanation = {Cause::known_mistake, mistake.explanation, std::nullopt,
                               mistake.cause};
    int new_runs_left = 3;  // A stage stops at its first failure, so its later cases have not run.
    if (std::none_of(seen.attempts.begin(), seen.attempts.end(), [&](const Attempt& attempt) {
          return (attempt.run || --new_runs_left >= 0) &&
                 refutes(seen.program, attempt, mistake, new_runs);
        })) {
      return explanation;
    }
    found = found || seen.pattern == Cause::unchanged ? found : explanation;
  }
  return found;
}

// The ways to explain a wrong output, of which the first that answers wins.
Explained first_explanation(const Observations& seen) {
  for (const auto way : {upload_varies, host_step_missing, read_before_write, unstable, unwritten,
                         known_mistake, anomaly}) {
    if (Explained found = way(seen)) {
      return found;
    }
  }
  return std::nullopt;
}

// Unless the host has asked the device how long the result is, the shape is the host's doing.
Location maker_of_shape(const Run& run) {
  const bool asks_device = run.output->shape.size() == 1 && run.trace.any([](const Call& call) {
    return call.is_download() && call.get(field::size) == sizeof(std::int32_t);
  });
  return {(asks_device ? run.sources.kernel : run.sources.host).name, 0};
}

Finding diagnose(const Program& program, Case test, const std::vector<Attempt>& attempts, Run run,
                 const Conditions& conditions) {
  focus_on_wrong_output(test, run);
  const Expected expected = test.expect(test);
  const Grid& got = *run.output;
  Pattern pattern = find_pattern(test, expected, got).value_or(Pattern{Cause::unknown, ""});
  Finding finding = {Kind::wrong_output,
                     pattern.name,
                     {run.sources.kernel.name, 0},
                     "",
                     {first_wrong_value(test, expected, got)},
                     test.name(),
                     pattern.name};
  finding.log = printed_by_kernel(run);
  finding.picture = comparison_picture(test, expected, got);
  if (const Call* launch = run.trace.last_launch();
      launch != nullptr && !arguments_text(run.trace, *launch).empty()) {
    finding.details.push_back(arguments_text(run.trace, *launch));
  }
  Observations seen = {program, test, expected, run, attempts, pattern.name};
  Explained explanation;
  if (got.shape != expected.grid.shape) {
    finding.where = maker_of_shape(run);
    explanation = known_mistake(seen);
  } else {
    parallel_for(2, program.settings().jobs, [&](size_t job) {
      if (job == 0) {
        seen.poisoning = try_other_poison(program, test, expected, run, conditions);
      } else {
        seen.slice =
            slice_of(program, test, expected, expected.wrong_indices(got).front(), conditions);
      }
    });
    explanation = first_explanation(seen);
  }
  if (seen.slice) {
    finding.where = seen.slice->where;
    finding.details[0] += " " + seen.slice->text;
    finding.culprit = seen.slice->writer;
  }
  if (explanation) {
    // Whether the garbage that such a read finds seems to follow the poison is a matter of luck.
    finding.kind = seen.is_unwritten() && !is_read_before_write(explanation->cause)
                       ? Kind::unwritten_output
                       : Kind::wrong_output;
    finding.cause = explanation->cause;
    finding.mistake = explanation->mistake;
    finding.where = explanation->where.value_or(finding.where);
    finding.message = explanation->text;
  }
  const bool adds_nothing =
      explanation && (pattern.name == Cause::constant || pattern.name == Cause::rounding);
  finding.message = trim(cat(finding.message, " ", adds_nothing ? "" : pattern.description));
  if (finding.message.empty() || test.has_several_outputs()) {
    finding.message = trim(cat(output_text(test), " is wrong. ", finding.message));
  }
  return finding;
}

}  // namespace

Finding explain_wrong_output(const Program& program, const Attempt& failure,
                             const std::vector<Attempt>& attempts, const Run& run,
                             const Conditions& conditions) {
  const Stage& stage = *failure.stage;
  const Case& smallest = failure.test();
  // Too many causes fit one pixel, so the slice is that of a somewhat larger case if one fails too.
  int tries = is_telling(smallest) ? 0 : 2;
  for (size_t next = failure.position + 1; tries > 0 && next < stage.cases.size(); ++next) {
    const Case& larger = stage.cases[next];
    if (is_telling(larger)) {
      --tries;
      const Run larger_run = run_case(program, larger, conditions);
      if (larger_run.output && !larger_run.gives(larger.expect(larger))) {
        return diagnose(program, larger, attempts, larger_run, conditions);
      }
    }
  }
  return diagnose(program, smallest, attempts, run, conditions);
}

}  // namespace tutor
