// The one format in which probes and the tutor pass each other structures.
//
// A structure lists its members once, in a function `fields`, for the writer and the reader. They
// follow each other, each ended by a space: a number in decimal; a text or a list as its length and
// then its contents; an alternative as its index and then its value.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

namespace tutor {

class RecordWriter {
 public:
  std::string text;

  template <class Value>
  void write(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      text += std::to_string(static_cast<std::int64_t>(value)) + " ";
    } else {
      std::apply([&](const auto&... each) { (write(each), ...); },
                 const_cast<Value&>(value).fields());
    }
  }
  void write(const std::string& value) {
    write(value.size());
    text.append(value).append(" ");
  }
  template <class Item, size_t count>
  void write(const std::array<Item, count>& items) {
    for (const Item& item : items) {
      write(item);
    }
  }
  template <class Item>
  void write(const std::vector<Item>& items) {
    write(items.size());
    for (const Item& item : items) {
      write(item);
    }
  }
  template <class Value>
  void write(const std::optional<Value>& value) {
    write(value.has_value());
    if (value) {
      write(*value);
    }
  }
  template <class... Kinds>
  void write(const std::variant<Kinds...>& value) {
    write(value.index());
    std::visit([&](const auto& held) { write(held); }, value);
  }
};

// Takes any bytes: the program that wrote them may have been cut off, or be up to no good.
class RecordReader {
 public:
  explicit RecordReader(std::string_view text) : rest_(text) {}

  bool failed = false;

  template <class Value>
  void read(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      value = static_cast<Value>(number());
    } else {
      std::apply([&](auto&... each) { (read(each), ...); }, value.fields());
    }
  }
  void read(std::string& value) { value = take(number()); }
  template <class Item, size_t count>
  void read(std::array<Item, count>& items) {
    for (Item& item : items) {
      read(item);
    }
  }
  template <class Item>
  void read(std::vector<Item>& items) {
    items.clear();
    for (std::int64_t left = number(); left > 0 && !failed; --left) {
      read(items.emplace_back());
    }
  }
  template <class Value>
  void read(std::optional<Value>& value) {
    if (number() != 0) {
      read(value.emplace());
    }
  }
  template <class... Kinds>
  void read(std::variant<Kinds...>& value) {
    const std::int64_t index = number();
    failed = failed || static_cast<size_t>(index) >= sizeof...(Kinds);
    std::int64_t at = 0;
    ((at++ == index ? read(value.template emplace<Kinds>()) : void()), ...);
  }

 private:
  // So many bytes, and the space after them.
  std::string_view take(size_t length) {
    failed = failed || length >= rest_.size() || rest_[length] != ' ';
    const std::string_view taken = failed ? "" : rest_.substr(0, length);
    rest_.remove_prefix(failed ? rest_.size() : length + 1);
    return taken;
  }

  std::int64_t number() {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    failed = failed || error != std::errc();
    take(end - rest_.data());
    return value;
  }

  std::string_view rest_;
};

template <class Value>
std::string to_record(const Value& value) {
  RecordWriter writer;
  writer.write(value);
  return writer.text;
}

// The records of a text, up to the first that is not whole.
template <class Value>
std::vector<Value> parse_records(std::string_view text) {
  std::vector<Value> all;
  for (RecordReader reader(text); !reader.failed;) {
    reader.read(all.emplace_back());
  }
  all.pop_back();
  return all;
}

}  // namespace tutor
