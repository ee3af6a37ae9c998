#include "tutor/judging/stages.hpp"

#include <algorithm>
#include <mutex>

#include "common/device.hpp"

namespace tutor {
namespace {

// Every other case would end the same way, or take as long.
bool ends_the_check(const Run& run) {
  const bool build_failed =
      run.trace.any([](const Call& call) { return call.status() == CL_BUILD_PROGRAM_FAILURE; });
  const bool hit_limit =
      run.process.ending != Ending::exited && run.process.ending != Ending::signalled;
  return hit_limit || (build_failed && run.trace.last_launch() == nullptr) || run.open_task;
}

// A program may use images in place of buffers, and may refuse what those cannot hold.
bool exceeds_images(const Program& program, const Case& test, const Run& first) {
  if (!first.trace.any([](const Call& call) { return call.makes_image(); })) {
    return false;
  }
  cl_device_id device = program.settings().device.id;
  const size_t limit = std::min(common::device_info<size_t>(device, CL_DEVICE_IMAGE2D_MAX_WIDTH),
                                common::device_info<size_t>(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT));
  return static_cast<size_t>(std::max(test.extent().width, test.extent().height)) > limit;
}

// A huge case takes seconds, and its scale model in small work-groups crosses the same boundaries.
// But a program that fails on the model may just need its own size of group: then the case decides.
bool passes_scale_model(const Program& program, Attempt& attempt, Conditions conditions) {
  const Case model = scale_model(attempt.test());
  conditions.max_group = small_group;
  attempt.run = run_case(program, model, conditions);
  return attempt.run->gives(model.expect(model));
}

void attempt_case(const Program& program, Attempt& attempt, const std::optional<Run>& first,
                  const Conditions& conditions) {
  const bool is_huge = attempt.test().is_spread();
  if (is_huge && passes_scale_model(program, attempt, conditions)) {
    attempt.passed = true;
    return;
  }
  const bool model_ends = is_huge && attempt.run->process.ending <= Ending::signalled;
  Run run = run_case(program, attempt.test(), conditions);
  // It is there for its boundaries, and not to test the machine or the program's speed.
  attempt.passed = model_ends && (run.exceeded_device || run.process.ending > Ending::signalled);
  if (!run.output && first && exceeds_images(program, attempt.test(), *first)) {
    attempt.passed = attempt.excused = true;
  }
  if (run.output) {
    const Expected expected = attempt.test().expect(attempt.test());
    attempt.passed = run.gives(expected);
    attempt.changes_input = !is_huge && !equals_input(attempt.test(), expected.grid);
  }
  if (attempt.passed) {
    run.output.reset();
    run.other_outputs.clear();
  }
  attempt.run = std::move(run);
}

}  // namespace

std::vector<Attempt> run_stages(const Program& program, const Spec& spec,
                                const std::atomic<bool>* cancelled) {
  Conditions conditions;
  conditions.cancelled = cancelled;
  std::vector<Attempt> attempts;
  for (const Stage& stage : spec.stages) {
    for (size_t position = 0; position < stage.cases.size(); ++position) {
      attempts.push_back({&stage, position});
    }
  }

  std::mutex mutex;
  std::vector<size_t> failures;
  size_t end = attempts.size();
  const auto is_pointless = [&](size_t i) {
    return i >= end || std::any_of(failures.begin(), failures.end(), [&](size_t failure) {
             return failure < i && attempts[failure].stage == attempts[i].stage;
           });
  };
  const auto job = [&](size_t i) {
    std::unique_lock lock(mutex);
    if (!is_pointless(i)) {
      lock.unlock();
      attempt_case(program, attempts[i], attempts.front().run, conditions);
      lock.lock();
      if (!attempts[i].passed) {
        failures.push_back(i);
        if (program.settings().on_failure && !attempts[i].run->open_task) {
          program.settings().on_failure();
        }
      }
    }
  };
  const auto end_at_fatal_failure = [&] {
    std::sort(failures.begin(), failures.end());
    for (const size_t i : failures) {
      if (!is_pointless(i) &&
          (!program.settings().runs_every_stage || ends_the_check(*attempts[i].run))) {
        end = i + 1;
      }
    }
  };

  // The first case goes alone, so that the driver compiles the kernel once and not on every thread.
  job(0);
  end_at_fatal_failure();
  for (size_t next = 1; next < end;) {
    const size_t count = attempts[next].stage->cases.size() - attempts[next].position;
    parallel_for(count, program.settings().jobs, [&](size_t i) { job(next + i); });
    end_at_fatal_failure();
    next += count;
  }
  // Which further cases happened to run depends on the threads. The verdict must not.
  for (size_t i = 0; i < attempts.size(); ++i) {
    if (is_pointless(i)) {
      attempts[i] = {attempts[i].stage, attempts[i].position};
    }
  }
  return attempts;
}

const Attempt* first_failure(const std::vector<Attempt>& attempts) {
  const auto failure = std::find_if(attempts.begin(), attempts.end(),
                                    [](const Attempt& attempt) { return !attempt.passed; });
  return failure != attempts.end() ? &*failure : nullptr;
}

std::vector<StageResult> stage_results(const Spec& spec, const std::vector<Attempt>& attempts) {
  std::vector<StageResult> results;
  for (const Stage& stage : spec.stages) {
    const bool cases_passed = std::all_of(
        attempts.begin(), attempts.end(),
        [&](const Attempt& attempt) { return attempt.stage != &stage || attempt.passed; });
    // A program with right results has got past every step, whichever calls it took.
    const bool call_made =
        first_failure(attempts) == nullptr ||
        std::any_of(stage.calls.begin(), stage.calls.end(), [&](const std::string& function) {
          return attempts.front().run->trace.first_successful(function) != nullptr;
        });
    results.push_back({stage.name, stage.cases.empty() ? call_made : cases_passed});
  }
  return results;
}

}  // namespace tutor
