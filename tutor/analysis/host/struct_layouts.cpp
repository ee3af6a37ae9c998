// A kernel's compiler and the host's each lay a structure out by the types that they are given.
#include <algorithm>
#include <cstdlib>

#include "common/device.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/source/code.hpp"

namespace tutor {
namespace {

struct Layout {
  std::string name;
  int line = 0;
  std::map<std::string, size_t> offsets;
  std::vector<std::string> members;  // "`size` at byte 8"
  size_t bytes = 0;
};

// A scalar or a vector is aligned to its size, and a vector of 3 is as large as one of 4. 0 for any
// other type.
size_t size_of_type(const std::string& type) {
  static const std::map<std::string, size_t> scalars = {
      {"char", 1},     {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"int", 4},    {"uint", 4},
      {"unsigned", 4}, {"float", 4}, {"long", 8},  {"ulong", 8},  {"double", 8}, {"size_t", 8}};
  const std::string bare = type.substr(starts_with(type, "cl_") ? 3 : 0);
  const size_t digits = std::min(bare.find_first_of("12348"), bare.size());
  const auto scalar = scalars.find(bare.substr(0, digits));
  const size_t count = std::max(std::atoi(bare.c_str() + digits), 1);
  return scalar != scalars.end() ? scalar->second * (count == 3 ? 4 : count) : 0;
}

// Nothing unless all its members are numbers, vectors, or arrays of them.
std::optional<Layout> layout_at(const Code& code, size_t keyword) {
  const size_t opening = keyword + (code.at(keyword + 1) == "{" ? 1 : 2);
  const size_t end = code.next(opening) - 1;
  if (code.at(opening) != "{" || starts_with(code.at(end + 1), "__attribute")) {
    return std::nullopt;
  }
  Layout layout = {code.at(code.at(keyword - 1) == "typedef" ? end + 1 : keyword + 1),
                   code.tokens[keyword].line};
  size_t alignment = 1;
  for (size_t at = opening + 1, size = 0; at < end; ++at) {
    size = code.at(at - 1) == "," ? size : size_of_type(code.at(at++));
    const std::string& member = code.at(at++);
    const size_t count = code.at(at) == "[" ? std::atoi(code.at(at + 1).c_str()) : 1;
    at += code.at(at) == "[" ? 3 : 0;
    if (size * count == 0 || (code.at(at) != ";" && code.at(at) != ",")) {
      return std::nullopt;
    }
    alignment = std::max(alignment, size);
    layout.bytes = layout.offsets[member] = common::round_up(layout.bytes, size);
    layout.members.push_back(cat("`", member, "` at byte ", layout.bytes));
    layout.bytes += size * count;
  }
  layout.bytes = common::round_up(layout.bytes, alignment);
  return layout;
}

std::vector<Layout> layouts_in(const Code& code) {
  std::vector<Layout> layouts;
  for (size_t token = 0; token < code.tokens.size(); ++token) {
    if (std::optional<Layout> layout =
            code.at(token) == "struct" ? layout_at(code, token) : std::nullopt) {
      layouts.push_back(std::move(*layout));
    }
  }
  return layouts;
}

// Under the same name, or with the same members.
bool are_at_odds(const Layout& a, const Layout& b) {
  size_t shared = 0;
  bool differ = a.bytes != b.bytes;
  for (const auto& [member, offset] : a.offsets) {
    if (const auto same = b.offsets.find(member); same != b.offsets.end()) {
      ++shared;
      differ = differ || same->second != offset;
    }
  }
  return differ && (a.name == b.name || shared == a.offsets.size());
}

}  // namespace

std::optional<Finding> find_other_layout(const Sources& sources) {
  const Code kernel(sources.kernel.text);
  const std::vector<Layout> hosts = layouts_in(Code(sources.host.text));
  const auto text_of = [](const Layout& layout) {
    return cat(layout.bytes, " bytes, with ", join(layout.members, ", "));
  };
  for (const Layout& device : layouts_in(kernel)) {
    const bool is_argument = std::any_of(
        kernel.variables.begin(), kernel.variables.end(), [&](const Variable& variable) {
          return variable.type == device.name &&
                 contains(kernel.text_of(kernel.statements[variable.statement].head),
                          "kernel void");
        });
    for (const Layout& host : hosts) {
      if (is_argument && are_at_odds(device, host)) {
        return Finding{
            Kind::wrong_output,
            Cause::struct_layout,
            {sources.host.name, host.line},
            cat("The host and the kernel lay out `", device.name, "` differently. Here it has ",
                text_of(host), ". In line ", device.line, " of ", sources.kernel.name, " it has ",
                text_of(device), "."),
            {"A vector is aligned to its whole size, and an array only to one element's. Give each "
             "member the host's twin of its type, such as cl_int2 for int2."}};
      }
    }
  }
  return std::nullopt;
}

}  // namespace tutor
