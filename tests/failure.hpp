// For tests of what a failure says.
#pragma once

#include <stdexcept>
#include <string>

// The message of what `action` throws.
template <typename Action>
std::string failure_of(const Action& action) try {
  action();
  return "(no failure)";
} catch (const std::runtime_error& failure) {
  return failure.what();
}
