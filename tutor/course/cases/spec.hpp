// What an exercise must do, as plain data: stages of cases, each with its expected result.
#pragma once

#include <string>
#include <vector>

#include "tutor/base/files.hpp"
#include "tutor/course/cases/count_limit.hpp"
#include "tutor/course/cases/expected.hpp"
#include "tutor/course/cases/inputs.hpp"
#include "tutor/report/speed_rule.hpp"

namespace tutor {

struct InputFile {
  std::string name;
  const Format* format;
  Grid grid;
  bool positional = true;  // If not, one of the case's options names it.
};

struct OutputFile {
  std::string name;
  const Format* format;
};

struct Case;

// A known way to go wrong. It is named only if `result` reproduces the student's output.
// For a picture, `result` is taken as it is before rounding and saturating.
struct Mistake {
  std::string cause;  // A stable name for scripts, such as "wrong_direction".
  std::string explanation;
  std::function<Grid(const Case&)> result;
};

// For a reference that takes settings: the right ones, with one mistake made in them.
template <typename How>
How changed_by(void (*change)(How&), How how) {
  change(how);
  return how;
}

// Where a case's right result comes from. A program takes a run for each altered input, and a
// stored result is that of the case's own input alone.
enum class Reference { computed, program, stored };

// One run of a program: NAME OPTIONS... INPUTS... OUTPUTS...
struct Case {
  std::string data;  // What the input is, such as "13x7 noise". Empty if there is none.
  std::vector<std::string> options;
  std::vector<InputFile> inputs;
  const Format* output = &png_format;
  // Must work from input(), not from a copy: the judge also asks what altered inputs would give.
  std::function<Expected(const Case&)> expect;
  std::vector<Mistake> mistakes;
  // Also run under Oclgrind, which is slow: for a few cases of up to a thousand pixels or so.
  bool simulate = false;
  std::optional<common::Roi> roi;
  Reference reference = Reference::computed;
  // The command line's outputs, if they are not just out.png or out.npy. `output`, `expect` and
  // the mistakes are about the one at `focus`.
  std::vector<OutputFile> outputs;
  size_t focus = 0;
  // The size of the work, where the options set it and no input does.
  std::optional<Size> stated_size;

  const Grid& input(size_t position = 0) const { return inputs.at(position).grid; }
  std::string name() const;
  // The pixels or values in its largest input, or else its stated size.
  size_t size() const;
  // Its stated size, or else that of its first input.
  Size extent() const;
  bool is_spread() const { return !inputs.empty() && inputs[0].format == &spread_format; }
  bool has_several_outputs() const { return outputs.size() > 1; }
  // The output in focus, and then the others in turn.
  std::vector<OutputFile> output_files() const;
  std::string output_file() const { return output_files().front().name; }
  std::vector<std::string> arguments() const;
  void write_inputs(const fs::path& folder) const;
};

// The case with each of output_files() in focus.
std::vector<Case> each_output(const Case& test);

// A case with one input, in a file of the same format as the output.
Case case_for(Sample sample, const Format& format, std::vector<std::string> options = {});
// With --roi, if there is one.
Case with_roi(Case test, const std::optional<common::Roi>& roi);
Case simulated(Case test);
// The case of a sequence, made huge by zeros between its values. They must change no result.
Case spread_out(Case test);
// Such a case without its zeros, and any other as it is.
Case scale_model(Case test);

// What a program with this mistake gives, within the tolerance of the `right` result.
Expected expected_from(const Mistake& mistake, const Case& test, const Expected& right);

// Large enough for a pattern to show, and for a match not to be luck.
bool is_telling(const Case& test);
// Whether `got` is the input, unchanged.
bool equals_input(const Case& test, const Grid& got);
// "red", or "channel 2" in an array.
std::string channel_name(const Case& test, int channel);

// A step towards the whole exercise, which earns part of its marks. Cases go from tiny to large.
struct Stage {
  std::string name;
  std::vector<Case> cases;
  // For a stage without cases: it is passed once one of these OpenCL calls has succeeded.
  std::vector<std::string> calls;
  bool secret = false;  // A student learns only its name, and the kind of fault.
};

// A prime, so that no vector or work-group lines up with it.
constexpr Size timed_tile = {61, 61};

// The case whose speed is measured. Its input is a huge square that repeats `tile`, and its result
// must be a square of the same size that repeats likewise, but for a rim narrower than the tile.
struct TimedCase {
  Grid tile;
  std::function<Case(Sample)> make;
  size_t bytes_per_pixel;  // That any kernel must read and write.
  SpeedLimits limits;      // For the _fast exercise.
};

// A case to time or to profile whose result does not repeat like a tile's. It is judged whole.
struct Workload {
  Case test;
  size_t bytes = 0;  // That any program must read and write.
  double flops = 0;  // Set where arithmetic is what takes the time.
};
enum class Scale { profile, cpu, graphics_card };

struct Spec {
  std::vector<Stage> stages;
  Case demo;  // What the gallery shows.
  std::optional<TimedCase> timed;
  std::vector<CountLimit> fast_count_limits;  // For the GPU kernel of the _fast exercise.
  std::vector<CountLimit> count_limits;       // For the plain exercise.
  std::function<Workload(Scale)> workload;    // In place of `timed`.

  // Its largest case of up to so many pixels or values is also simulated in small work-groups.
  size_t size_for_small_groups = 300;
  // With the trait one_pass, the largest of up to so many is simulated under several schedules. In
  // small work-groups it must have more tiles than a look-back sees at once.
  size_t size_for_schedules = 1500;
  // The same for one more schedule, whose work-groups are as wide as a warp.
  size_t size_for_wide_schedule = 1500;

  bool can_be_timed() const { return timed || workload; }
};

// The first of that name among the stages. Null if there is none.
const Case* find_case(const Spec& spec, const std::string& name);
const Case* find_case(const Stage& stage, const std::string& name);

// Of those with up to so many pixels or values. Null if there is none.
const Case* find_largest_case(const Spec& spec, size_t most);

// Each file tutor/course/specs/NAME.cpp defines `Spec NAME_spec(Inputs&)`, and is found by that
// name.
Spec make_spec(const std::string& name, Inputs inputs);

}  // namespace tutor
