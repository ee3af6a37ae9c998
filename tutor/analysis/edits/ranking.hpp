// Which edits of a student's file to try, and in what order, given how their program fails.
#pragma once

#include "tutor/analysis/edits/edits.hpp"
#include "tutor/report/report.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

struct Suspect {
  const SourceFile& file;
  const std::string& skeleton;
  bool is_host = false;
  const Finding& symptom;
  bool fails_when_small = true;              // Or only on a large case.
  const std::set<int>& kernel_lines_run;     // Empty if they are not known.
  const std::set<int>& kernel_lines_passed;  // Those that ran in a case that passes.
  std::string solution;                      // Empty if there is none.
};

// Of the student's own lines alone. The likeliest first.
std::vector<Edit> ranked_edits(const Suspect& suspect);

// Those of the student's lines that can have had a part in the failure.
std::set<int> lines_to_suspect(const Code& code, const Suspect& suspect);

// Whether a kernel computes with one of the usual sizes of a work-group, and so may rely on it.
bool names_group_size(const Code& kernel);

}  // namespace tutor
