// Which statements can have a part in what another does, by the names that they use and set.
#pragma once

#include <map>

#include "tutor/analysis/source/code.hpp"

namespace tutor {

// The statements that set each variable, in order.
using Setters = std::map<const Variable*, std::vector<size_t>>;
Setters setters_in(const Code& code);

std::string name_of_function(const Code& code, const Statement& function);

// The statements that these lines depend on, each with its distance from them in steps.
std::map<size_t, int> static_slice(const Code& code, const std::set<int>& lines);

// The nearest of the `allowed` lines in that slice. 0 if there is none.
int nearest_in_slice(const Code& code, int line, const std::set<int>& allowed);

// If this line only converts a value and stores it or passes it on, the line that works it out.
int computing_line(const Code& code, int line);

}  // namespace tutor
