// The entry of the library that Oclgrind loads. Every OpenCL context gets plugins of its own.
#include <mutex>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/corrections.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/profile/profiler.hpp"

namespace tutor::simulator {
namespace {

using Plugins = std::vector<std::unique_ptr<oclgrind::Plugin>>;

Plugins plugins_asked_for(const oclgrind::Context* context) {
  const Options& asked = options();
  Plugins plugins;
  if (asked.job == Job::profile) {
    restrain_optimiser();
    plugins.push_back(std::make_unique<NarrowIntegers>(context));
    plugins.push_back(std::make_unique<Profiler>(context));
  }
  const bool checks = asked.job == Job::check;
  const bool is_replay = asked.budget != 0;
  const bool is_trial = asked.trial.has_value();
  // The check of fences follows one work-group at a time. Oclgrind's race detector does not.
  const bool is_scheduled = !asked.schedules.empty();
  const bool is_sampled = is_replay && (checks || asked.job == Job::compute);
  const std::pair<bool, MakeCheck*> rows[] = {
      {asked.job == Job::step, make_stepper},
      {is_sampled, make_budget},
      {is_sampled, make_flag_check},
      {checks, make_logger},
      {checks && !is_scheduled, make_fence_check},
      {checks, make_image_sampler_check},
      {checks && !is_trial && !is_scheduled, make_footprints},
      {checks && (is_replay || is_trial), make_race_check},
      {checks && is_replay, make_arithmetic_check},
      {asked.garbage, make_garbage},
      {is_trial, make_trial_keeper},
      {asked.tracked.has_value(), make_data_flow_tracker},
      {is_scheduled, make_wait_check},
      {is_scheduled, make_scheduler}};
  for (const auto& [is_wanted, make] : rows) {
    if (is_wanted) {
      plugins.push_back(make(context));
    }
  }
  return plugins;
}

std::mutex contexts_mutex;

// Never destroyed, as a program may release its context in a static object's destructor.
std::map<const oclgrind::Context*, Plugins>& plugins_by_context() {
  static auto* const all = new std::map<const oclgrind::Context*, Plugins>;
  return *all;
}

}  // namespace

extern "C" __attribute__((visibility("default"))) void initializePlugins(
    oclgrind::Context* context) {
  const std::lock_guard lock(contexts_mutex);
  open_events();
  correct_builtins();
  for (const auto& plugin : plugins_by_context()[context] = plugins_asked_for(context)) {
    context->registerPlugin(plugin.get());
  }
}

extern "C" __attribute__((visibility("default"))) void releasePlugins(oclgrind::Context* context) {
  const std::lock_guard lock(contexts_mutex);
  for (const auto& plugin : plugins_by_context()[context]) {
    context->unregisterPlugin(plugin.get());
  }
  plugins_by_context().erase(context);
}

}  // namespace tutor::simulator
