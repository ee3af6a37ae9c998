// Whether a right result came from a kernel, made as its exercise teaches.
#include <algorithm>
#include <map>

#include "common/device.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/judging/experiments.hpp"
#include "tutor/judging/output/layouts.hpp"

namespace tutor {
namespace {

const std::vector<std::string> kernel_reminder = {"The exercise is to compute it in a kernel."};

// Whether the recorder's hash is that of the input, as floats or as 3 or 4 bytes for each pixel.
bool is_input(const Case& test, std::uint64_t hash) {
  const auto matches = [&](const auto& values) {
    return hash == protocol::contents_hash(values.data(), values.size() * sizeof(values[0]));
  };
  if (test.inputs.empty()) {
    return false;
  }
  const Grid& input = test.input();
  return test.inputs[0].format->is_picture
             ? matches(to_picture(input, 4).bytes) || matches(to_picture(input, 3).bytes)
             : matches(to_array(input).values);
}

// The upload that held the result already, if all that came back from the device had gone there.
const Call* upload_of_result(const Trace& trace) {
  std::map<std::uint64_t, const Call*> uploads;
  const Call* upload = nullptr;
  for (const Call& call : trace.calls) {
    if (call.has(field::uploaded)) {
      uploads.emplace(call.get(field::uploaded), &call);
    }
    if (call.is_download()) {
      const auto same = uploads.find(call.get(field::downloaded));
      if (same == uploads.end()) {
        return nullptr;
      }
      upload = same->second;
    }
  }
  return upload;
}

// Whether `got` has most of the values right that take computing: those that no blank, no poison
// and no copy of an input would give.
bool has_most_of_result(const Case& test, const Expected& expected, const Grid& got) {
  size_t telling = 0;
  size_t right = 0;
  for (size_t i = 0; got.shape == expected.grid.shape && i < got.values.size(); ++i) {
    const auto gives_it = [&](double value) { return expected.is_near(i, value); };
    const bool is_copied =
        std::any_of(test.inputs.begin(), test.inputs.end(), [&](const InputFile& input) {
          return input.grid.shape == got.shape && gives_it(input.grid.values[i]);
        });
    if (!is_copied && !gives_it(0) && !gives_it(255) && !gives_it(protocol::first_poison)) {
      ++telling;
      right += gives_it(got.values[i]) ? 1 : 0;
    }
  }
  return telling >= 8 && 2 * right > telling;
}

bool is_right_without_kernels(const Program& program, const Case& test) {
  Conditions without_kernels;
  without_kernels.skip_launches = true;
  const Run run = run_case(program, test, without_kernels);
  const Expected expected = test.expect(test);
  bool is_right =
      run.gives(expected) || (run.output && has_most_of_result(test, expected, *run.output));
  for (size_t i = 0; i < run.other_outputs.size(); ++i) {
    is_right = is_right || has_most_of_result(test, expected.others[i], run.other_outputs[i]);
  }
  return is_right;
}

size_t area_of(const Case& test) {
  return static_cast<size_t>(test.extent().width) * test.extent().height;
}

// A host may finish a border or a tail, which is most of a small case.
const Attempt* largest(const std::vector<Attempt>& attempts, size_t enough) {
  const auto size = [](const Attempt* attempt) { return area_of(attempt->test()); };
  const Attempt* best = nullptr;
  for (const Attempt& attempt : attempts) {
    if (attempt.passed && !attempt.excused && attempt.changes_input && is_telling(attempt.test())) {
      const bool is_better =
          best == nullptr ||
          (size(best) < enough ? size(&attempt) > size(best)
                               : size(&attempt) >= enough && size(&attempt) < size(best));
      best = is_better ? &attempt : best;
    }
  }
  return best;
}

// Whether most launches have a transfer between them and the next.
bool travels_between_launches(const Trace& trace) {
  size_t launches = 0;
  size_t journeys = 0;
  bool has_travelled = false;
  for (const Call& call : trace.calls) {
    const bool is_large = !call.has(field::size) || call.get(field::size) > 16;
    has_travelled |=
        is_large && (call.is_download() || call.is_upload() || call.has(field::uploaded));
    if (call.is_launch()) {
      journeys += launches++ > 0 && has_travelled ? 1 : 0;
      has_travelled = false;
    }
  }
  return journeys >= 3 && 4 * journeys >= launches;
}

bool holds_an_output(const std::string& bytes, const Case& test) {
  const std::vector<Case> outputs = each_output(test);
  return std::any_of(outputs.begin(), outputs.end(), [&](const Case& one) {
    const Expected expected = one.expect(one);
    const std::optional<Grid> held = grid_from(bytes, expected.grid, *one.output);
    return held && has_most_of_result(one, expected, *held);
  });
}

Findings find_uploaded_result(const Simulation& simulation) {
  for (const auto& [test, run] : simulation.runs) {
    for (const event::Upload* upload : run.all<event::Upload>()) {
      if (upload->launch == 1 && is_telling(*test) && holds_an_output(upload->bytes, *test)) {
        const Call* call = run.trace.first([&](const Call& any) {
          return any.get(field::uploaded) ==
                 protocol::contents_hash(upload->bytes.data(), upload->bytes.size());
        });
        return {{Kind::no_kernel, Cause::result_uploaded,
                 call != nullptr ? call->where : Location{run.sources.host.name, 0},
                 "The data uploaded here holds the result already, or most of it.",
                 kernel_reminder}};
      }
    }
  }
  return {};
}

}  // namespace

Findings find_missing_kernel(const Program& program, const Attempt& representative,
                             const std::vector<Attempt>& attempts, const Simulation& simulation) {
  const Attempt& large = *largest(attempts, 1 << 12);
  const Trace& trace = large.run->trace.is_complete ? large.run->trace : representative.run->trace;
  const Case& test = (large.run->trace.is_complete ? large : representative).test();
  const Call* launch = trace.last_launch();
  if (launch == nullptr) {
    return {{Kind::no_kernel,
             Cause::no_launch,
             {program.sources().host.name, 0},
             "The result is right, but no kernel is launched.",
             kernel_reminder}};
  }
  if (const Call* upload = upload_of_result(trace)) {
    if (is_input(test, upload->get(field::uploaded))) {
      return {{Kind::no_kernel, Cause::kernel_only_copies, launch->where,
               "The device hands the input back unchanged, so the result is computed on the host.",
               kernel_reminder}};
    }
    return {{Kind::no_kernel, Cause::result_uploaded, upload->where,
             "The data uploaded here is the result already; the device only hands it back.",
             kernel_reminder}};
  }
  if (is_right_without_kernels(program, test)) {
    return {{Kind::no_kernel, Cause::launch_has_no_effect, launch->where,
             "The result, or most of it, is just as right when this launch is left out, so it does "
             "not come from the kernel.",
             kernel_reminder}};
  }
  return find_uploaded_result(simulation);
}

Findings find_missing_technique(const Exercise& exercise, const std::vector<Attempt>& attempts,
                                const Simulation& simulation) {
  const Record& run = *largest(attempts, 1 << 12)->run;
  const auto in_any_run = [&](bool (*holds)(const Trace&)) {
    return std::any_of(attempts.begin(), attempts.end(), [&](const Attempt& attempt) {
      return attempt.run && attempt.run->trace.is_whole() && holds(attempt.run->trace);
    });
  };
  bool was_watched = false;
  event::Techniques used;
  for (const auto& [test, simulated] : simulation.runs) {
    was_watched = was_watched || simulated.saw_launch();
    for (const event::Techniques* seen : simulated.all<event::Techniques>()) {
      used = {used.local_memory || seen->local_memory, used.images || seen->images};
    }
  }
  const Location kernel = {run.sources.kernel.name, 0};
  if (exercise.has(Trait::images) &&
      !(was_watched ? used.images : passes_an_image(run.trace) || !run.trace.is_whole())) {
    return {{Kind::technique_missing,
             Cause::no_images,
             kernel,
             "This exercise is about image objects, but the result comes from none.",
             {"Make them with clCreateImage, and use read_image and write_image in the kernel."}}};
  }
  if (exercise.has(Trait::local_memory) &&
      !(was_watched ? used.local_memory : may_use_local_memory(run.trace))) {
    return {{Kind::technique_missing,
             Cause::no_local_memory,
             kernel,
             "This exercise is about local memory, but no input passes through any on its way to "
             "the result.",
             {"Let each work-group gather its part in a __local array first."}}};
  }
  if (exercise.has(Trait::overlap) && run.trace.is_whole() && !in_any_run(overlaps_commands)) {
    return {
        {Kind::technique_missing,
         Cause::no_overlap,
         {run.sources.host.name, 0},
         "This exercise is about overlap, but each frame is finished before the next is uploaded.",
         {"Enqueue without blocking, and wait only for the oldest frame under way."}}};
  }
  if (exercise.has(Trait::resident) && in_any_run(travels_between_launches)) {
    return {{Kind::technique_missing,
             Cause::data_travels,
             {run.sources.host.name, 0},
             "The data travels between the host and the device from one launch to the next.",
             {"Upload it once, let two buffers change places after each launch, and download it "
              "once."}}};
  }
  return {};
}

Findings find_serial_kernel(const Program& program, const Exercise& exercise,
                            const std::vector<Attempt>& attempts, const Simulation& simulation) {
  constexpr double nearly_all = 0.9;
  const Attempt& large = *largest(attempts, 1 << 13);
  const Trace& trace = large.run->trace;
  if (area_of(large.test()) < 1 << 10 || trace.last_launch() == nullptr) {
    return {};
  }
  const auto has_one_item = [](const Attempt& attempt) {
    return !attempt.run->trace.any([](const Call& call) {
      const std::vector<std::uint64_t> range = call.get(field::global);
      return call.is_launch() &&
             std::any_of(range.begin(), range.end(), [](auto size) { return size > 1; });
    });
  };
  const bool launches_one_item = has_one_item(large);
  if (launches_one_item && !has_one_item(*largest(attempts, SIZE_MAX))) {
    return {};  // A CPU kernel's single tile can hold all of that case.
  }
  // A program may launch an item for each core, so it takes a device with several to tell.
  bool is_serial =
      launches_one_item &&
      common::device_info<cl_uint>(program.settings().device.id, CL_DEVICE_MAX_COMPUTE_UNITS) > 1;
  const bool is_suspect =
      !simulation.runs.empty() &&
      std::all_of(simulation.runs.begin(), simulation.runs.end(),
                  [](const auto& each) { return busiest_share(each.second) >= nearly_all; });
  if (!is_serial && is_suspect) {
    Conditions conditions;
    conditions.simulated = SimulatorSetup();
    conditions.simulated->compute_units = 16;
    if (exercise.has(Trait::one_pass)) {  // Or a first group that loops would draw every ticket.
      conditions.simulated->schedules = {{simulator::Schedule::Order::random}};
    }
    const Run run = run_case(program, large.test(), conditions);
    is_serial = run.process.succeeded() && busiest_share(run) >= nearly_all;
  }
  if (!is_serial) {
    return {};
  }
  return {
      {Kind::technique_missing,
       Cause::one_work_item,
       launches_one_item ? trace.last_launch()->where : Location{program.sources().kernel.name, 0},
       "The result is right, but one work-item does all the work, so nothing runs in parallel.",
       {"Launch many work-items, and let get_global_id give each its own part."},
       large.test().name()}};
}

}  // namespace tutor
