// What earlier runs into the same folder have seen, so that a later download takes nothing away.
#pragma once

#include <map>

#include "tutor/instructor/grading/out_folder.hpp"
#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

struct Register {
  std::vector<Submission> submissions;                     // Their uploads are not stored.
  std::map<std::string, std::vector<std::string>> strays;  // By download.
  // By an override's fingerprint: the version of the work when the row was first seen.
  std::map<std::string, std::string> overridden_work;
  // By person: each mark that upload.csv has had for them, the latest last. Any other that a
  // roster has is somebody else's.
  std::map<std::string, std::vector<double>> uploaded;
  std::string uploaded_roster;  // The fingerprint of the roster that upload.csv was made from.
};

// A folder of release 1.1 has none. There it is worked out from the results, for all but `present`.
Register read_register(const OutFolder& out, const std::vector<Submission>& present);
void write_register(const OutFolder& out, const Register& known);

}  // namespace tutor
