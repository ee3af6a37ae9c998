#include "tutor/cli/commands.hpp"

#include "tutor/running/installation.hpp"

namespace tutor {

Settings MachineOptions::settings() const {
  Settings settings = {choose_device(device), seed, timeout_seconds};
  settings.cache_dir = user_cache_dir();
  settings.timed = Timed::fast;
  return settings;
}

}  // namespace tutor
