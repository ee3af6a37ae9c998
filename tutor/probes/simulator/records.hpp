// Writes and reads the records that protocol.hpp describes.
#pragma once

#include <iomanip>
#include <istream>
#include <ostream>
#include <type_traits>

#include "tutor/probes/simulator/protocol.hpp"

namespace tutor::simulator {

template <class Field>
void write_value(std::ostream& out, const Field& value) {
  if constexpr (std::is_same_v<Field, std::string>) {
    out << std::quoted(value);
  } else if constexpr (std::is_scalar_v<Field>) {
    out << static_cast<std::int64_t>(value);
  } else {
    for (const auto& element : value) {
      out << (&element == &value.front() ? "" : ",");
      write_value(out, element);
    }
  }
}

template <class Field>
void read_value(std::istream& in, Field& value) {
  if constexpr (std::is_same_v<Field, std::string>) {
    in >> std::quoted(value);
  } else if constexpr (std::is_scalar_v<Field>) {
    std::int64_t number = 0;
    in >> number;
    value = static_cast<Field>(number);
  } else {
    for (auto& element : value) {
      in.ignore(&element == &value.front() ? 0 : 1);
      read_value(in, element);
    }
  }
}

template <class Record>
void write_record(std::ostream& out, const char* name, Record record) {
  out << name;
  fields(record, [&](const std::string& key, const auto& value) {
    if (value != std::decay_t<decltype(value)>()) {
      write_value(out << ' ' << key << '=', value);
    }
  });
  out << '\n';
}

// Reads the rest of a record, after its name. The stream fails if the record is not whole.
template <class Record>
Record read_record(std::istream& in) {
  Record record;
  std::string key;
  while (in.get() == ' ' && std::getline(in, key, '=')) {
    bool known = false;
    fields(record, [&](const std::string& name, auto& value) {
      if (name == key) {
        read_value(in, value);
        known = true;
      }
    });
    if (!known) {
      in.setstate(std::ios::failbit);
    }
  }
  return record;
}

}  // namespace tutor::simulator
