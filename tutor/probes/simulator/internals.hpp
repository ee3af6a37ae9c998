// What Oclgrind has no call for. internals.cpp reaches for its private members, and is the only
// file that is compiled with -fno-access-control.
#pragma once

#include <vector>

#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

// The work-groups that the launch runs, in order. More may be added while it runs.
std::vector<oclgrind::Size3>& groups_of(const oclgrind::KernelInvocation& launch);

// Once the present work-group has ended, Oclgrind goes on with this one, which must have begun.
void resume_next(const oclgrind::KernelInvocation& launch, const oclgrind::Size3& group);

// As if it had returned.
void end_work_item(const oclgrind::WorkItem& item);

// The debug information of a work-item's variable. Null if it has none of that name.
const void* variable_named(const oclgrind::WorkItem& item, const std::string& name);

// Takes the last of Oclgrind's own plugins out of the context, and hands it over.
oclgrind::Plugin* take_last_plugin(const oclgrind::Context* context);

}  // namespace tutor::simulator
