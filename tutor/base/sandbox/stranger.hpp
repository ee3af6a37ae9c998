// A user number that nobody has, for root to run students' code under.
#pragma once

#include <string>
#include <vector>

#include "tutor/base/files.hpp"

namespace tutor {

class Stranger {
 public:
  // Fails unless we are root.
  Stranger();

  // "setpriv ... --", for a command's words to follow. It joins the groups that own `devices`.
  std::vector<std::string> words(const std::vector<fs::path>& devices) const;
  // Makes it the owner of a temporary folder and of what that holds.
  void give(const fs::path& folder) const;
  // Opens the way to a path in one of our temporary folders. Any other path is left as it is.
  void let_read(const fs::path& path) const;
  // Ends what it still runs, such as a program that left its process group.
  void end_processes() const;

 private:
  unsigned id_ = 0;
};

}  // namespace tutor
