// Results of an instruction that are seldom meant. They are told only of a value that is wrong.
#pragma once

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {

inline const char* operator_text(Opcode code) {
  return code == Opcode::add ? " + " : code == Opcode::subtract ? " - " : " * ";
}

// Each is a clause, such as "300 * 300 does not fit into 16 bits", or empty.
std::string overflow_in(const WorkItem* item, Value instruction, const TypedValue& result);
std::string new_nan_in(const WorkItem* item, Value instruction, const TypedValue& result);

}  // namespace tutor::simulator
