// What the replays of a user's launches show, and what they leave out.
#pragma once

#include "tutor/analysis/host/host.hpp"

namespace tutor {

// On a kernel's line, in a comment: the races that this line has a part in are meant.
constexpr const char* deliberate_race = "cltutor: deliberate race";

// The launch of a finding's culprit is its position among the real run's calls.
Findings find_replayed_faults(const Inspection& runs);
Footprints replayed_footprints(const Inspection& runs);

// Why the replay did not come to its end, if it did not.
std::optional<std::string> why_replay_failed(const Replay& replay);

// The launches that were not saved, each a sentence with the way round it.
struct Omissions {
  std::vector<std::string> over_limit, impossible;
};
Omissions omissions_of(const Trace& real);

// The warnings on all that was not replayed, or only in part.
Findings find_unchecked_launches(const Inspection& runs);

}  // namespace tutor
