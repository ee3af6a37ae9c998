// The entry of the library that Oclgrind loads. Each job is a Plugin class, which an environment
// variable switches on. Every OpenCL context gets plugins of its own.
#include <mutex>

#include "tutor/probes/simulator/checks/check.hpp"
#include "tutor/probes/simulator/corrections.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"
#include "tutor/probes/simulator/profile/profiler.hpp"
#include "tutor/probes/simulator/protocol.hpp"

namespace tutor::simulator {
namespace {

using Plugins = std::vector<std::unique_ptr<oclgrind::Plugin>>;

Plugins plugins_asked_for(const oclgrind::Context* context) {
  Plugins plugins;
  if (const char* path = std::getenv(profile_variable)) {
    restrain_optimiser();
    plugins.push_back(std::make_unique<NarrowIntegers>(context));
    plugins.push_back(std::make_unique<Profiler>(context, path));
  }
  const std::pair<const char*, MakeCheck*> checks[] = {
      // These two report on a launch before the logbook closes it.
      {abridge_variable, make_race_window}, {abridge_variable, make_abridger},
      {step_variable, make_stepper},        {checks_variable, make_logbook},
      {checks_variable, make_fence_check},  {checks_variable, make_sampler_check},
      {checks_variable, make_footprints},   {garbage_variable, make_garbage},
      {follow_variable, make_follower}};
  for (const auto& [variable, make] : checks) {
    if (std::getenv(variable) != nullptr) {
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
