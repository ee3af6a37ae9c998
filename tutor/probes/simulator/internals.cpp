#include "tutor/probes/simulator/internals.hpp"

#include <algorithm>

#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

std::vector<oclgrind::Size3>& groups_of(const oclgrind::KernelInvocation& launch) {
  return const_cast<oclgrind::KernelInvocation&>(launch).m_workGroups;
}

void resume_next(const oclgrind::KernelInvocation& launch, const oclgrind::Size3& group) {
  auto& begun = const_cast<oclgrind::KernelInvocation&>(launch).m_runningGroups;
  std::partition(begun.begin(), begun.end(),
                 [&](const oclgrind::WorkGroup* each) { return each->getGroupID() == group; });
}

void end_work_item(const oclgrind::WorkItem& item) {
  auto& own = const_cast<oclgrind::WorkItem&>(item);
  own.m_state = oclgrind::WorkItem::FINISHED;
  const_cast<oclgrind::WorkGroup*>(item.getWorkGroup())->notifyFinished(&own);
}

const void* variable_named(const oclgrind::WorkItem& item, const std::string& name) {
  const auto found = item.m_variables.find(name);
  return found != item.m_variables.end() ? found->second.second : nullptr;
}

oclgrind::Plugin* take_last_plugin(const oclgrind::Context* context) {
  oclgrind::PluginList& plugins = const_cast<oclgrind::Context*>(context)->m_plugins;
  oclgrind::Plugin* last = plugins.back().first;
  plugins.pop_back();
  return last;
}

}  // namespace tutor::simulator
