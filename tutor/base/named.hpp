// Enumerations whose values are also written and read by name.
#pragma once

#include <algorithm>
#include <optional>

#include "tutor/base/text.hpp"

#define NAMED_ENUM(Type, ...)                                                 \
  enum class Type { __VA_ARGS__ };                                            \
  inline const std::vector<std::string>& names_of(Type) {                     \
    static const auto names = split(replace_all(#__VA_ARGS__, " ", ""), ','); \
    return names;                                                             \
  }                                                                           \
  inline std::string to_string(Type value) {                                  \
    return names_of(value).at(static_cast<size_t>(value));                    \
  }

namespace tutor {

template <typename Enum>
std::optional<Enum> named(const std::string& name) {
  const std::vector<std::string>& names = names_of(Enum());
  const size_t position = std::find(names.begin(), names.end(), name) - names.begin();
  return position < names.size() ? std::optional(static_cast<Enum>(position)) : std::nullopt;
}

}  // namespace tutor
