#include "tutor/running/call_locator.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace tutor {
namespace {

std::uint64_t from_hex(const std::string& text) {
  return std::strtoull(text.c_str(), nullptr, 16);
}

std::string to_hex(std::uint64_t number) {
  std::array<char, 20> text = {};
  std::snprintf(text.data(), text.size(), "%llx", static_cast<unsigned long long>(number));
  return text.data();
}

std::string read_binary(const std::vector<std::string>& words, const fs::path& binary,
                        const fs::path& folder, const Executor& execute) {
  Command command = {words, folder, {{"LC_ALL", "C"}, {"DEBUGINFOD_URLS", ""}}, {binary}};
  command.limits.printed_bytes = size_t{256} << 20;
  return execute(command).out;
}

// A line table of DWARF 5 starts each run of code in its file 1, where addr2line 2.40 takes file 0.
// From readelf's listing of the tables: the true file from each address on, or else nothing.
std::map<std::uint64_t, fs::path> first_files(const std::string& listing) {
  std::map<std::uint64_t, fs::path> from;
  std::vector<fs::path> folders;
  fs::path file_1;
  bool is_in_file_1 = true;
  std::uint64_t address = 0;
  for (const std::string& line : split(listing, '\n')) {
    const std::vector<std::string> cells = split(line, '\t');
    const size_t name = line.find("): ");
    if (contains(line, "The Directory Table")) {
      folders.clear();
      file_1.clear();
    } else if (name != std::string::npos && cells.size() == 2) {
      folders.push_back((folders.empty() ? "" : folders[0]) / fs::path(line.substr(name + 3)));
    } else if (name != std::string::npos && cells.size() == 3 && trim(cells[0]) == "1" &&
               std::strtoul(cells[1].c_str(), nullptr, 10) < folders.size()) {
      file_1 = folders[std::strtoul(cells[1].c_str(), nullptr, 10)] / line.substr(name + 3);
    } else if (contains(line, "Set File Name") || contains(line, "End of Sequence")) {
      is_in_file_1 = contains(line, "End of Sequence");
      from.emplace(address + (is_in_file_1 ? 0 : 1), "");
    } else if (const size_t to = line.find(" to 0x"); to != std::string::npos) {
      address = from_hex(line.substr(to + 4));
      from[address] = is_in_file_1 ? file_1 : "";
    }
  }
  return from;
}

}  // namespace

void CallLocator::look_up(const std::string& binary, const std::vector<std::uint64_t>& addresses,
                          bool may_be_dwarf_5, const fs::path& folder, const Executor& execute) {
  std::vector<std::string> words = {"addr2line", "--addresses", "--inlines", "-e", binary};
  std::transform(addresses.begin(), addresses.end(), std::back_inserter(words), to_hex);
  std::vector<Location>* current = nullptr;
  bool has_lines = false;
  for (const std::string& line : split(read_binary(words, binary, folder, execute), '\n')) {
    const size_t colon = line.rfind(':');
    if (colon == std::string::npos) {
      current = &lines_[{binary, from_hex(line)}];
    } else if (const int number = std::atoi(line.c_str() + colon + 1);
               current != nullptr && number > 0) {
      current->push_back({line.substr(0, colon), number});
      has_lines = true;
    }
  }
  if (!has_lines || !may_be_dwarf_5) {
    return;
  }
  const auto corrections = first_files(
      read_binary({"readelf", "--debug-dump=rawline", binary}, binary, folder, execute));
  for (const std::uint64_t address : addresses) {
    const auto after = corrections.upper_bound(address);
    std::vector<Location>& lines = lines_[{binary, address}];
    if (after != corrections.begin() && !std::prev(after)->second.empty() && !lines.empty()) {
      lines.front().file = std::prev(after)->second;
    }
  }
}

void CallLocator::place_calls(Trace& trace, const fs::path& executable, const std::string& host,
                              const Finder& find, const fs::path& folder, const Executor& execute) {
  constexpr size_t most_frames = 8192;
  const std::lock_guard lock(mutex_);
  std::map<std::uint64_t, std::vector<Frame>> stacks;
  std::map<std::string, std::vector<std::uint64_t>> unknown;
  for (const Call& call : trace.calls) {
    for (const std::string& text : split(call.get(field::frames), ';')) {
      const Frame frame = {
          executable.empty() ? text.substr(text.find(' ') + 1) : executable.string(),
          from_hex(text)};
      stacks[call.get(field::stack)].push_back(frame);
      if ((!executable.empty() || is_users_code(frame.first)) && lines_.size() < most_frames &&
          lines_.try_emplace(frame).second) {
        unknown[frame.first].push_back(frame.second);
      }
    }
  }
  for (const auto& [binary, addresses] : unknown) {
    look_up(binary, addresses, executable.empty(), folder, execute);
  }

  std::map<std::uint64_t, Location> places;
  for (const auto& [stack, frames] : stacks) {
    for (const Frame& frame : frames) {
      const auto known = lines_.find(frame);
      for (const Location& line : known != lines_.end() ? known->second : std::vector<Location>()) {
        if (const SourceFile* file = places.count(stack) == 0 ? find(line.file) : nullptr) {
          places[stack] = {file->name, line.line};
        }
      }
    }
  }
  for (Call& call : trace.calls) {
    call.where = places.try_emplace(call.get(field::stack), Location{host, 0}).first->second;
  }
}

void CallLocator::locate(Trace& trace, const fs::path& executable, const Sources& sources,
                         const fs::path& folder, const Executor& execute) {
  const auto find = [&](const fs::path& path) { return sources.find(path); };
  place_calls(trace, executable, sources.host.name, find, folder, execute);
}

void CallLocator::discover(Trace& trace, Sources& sources, const fs::path& folder,
                           const Executor& execute) {
  const auto add = [&](const fs::path& path) {
    return is_users_code(path) ? sources.add(path) : nullptr;
  };
  place_calls(trace, {}, sources.host.name, add, folder, execute);
}

}  // namespace tutor
