#include "tutor/running/call_locator.hpp"

namespace tutor {

void CallLocator::locate(Trace& trace, const fs::path& executable, const Sources& sources,
                         const fs::path& folder, const Executor& execute) {
  constexpr size_t most_addresses = 4096;
  const std::lock_guard lock(mutex_);
  std::vector<std::string> addresses;
  for (const Call& call : trace.calls) {
    for (const std::string& address : split(call.get(field::stack), ',')) {
      if (starts_with(address, "0x") && address.size() <= 18 && lines_.size() < most_addresses &&
          lines_.try_emplace(address).second) {
        addresses.push_back(address);
      }
    }
  }
  if (!addresses.empty()) {
    Command command = {{"addr2line", "--basenames", "-e", executable}, folder, {}, {executable}};
    append(command.words, addresses);
    const std::vector<std::string> lines = split(execute(command).out, '\n');
    for (size_t i = 0; i < std::min(lines.size(), addresses.size()); ++i) {
      const size_t colon = lines[i].rfind(':');
      if (const SourceFile* file = sources.find(lines[i].substr(0, colon))) {
        lines_[addresses[i]] = {file->name, std::atoi(lines[i].c_str() + colon + 1)};
      }
    }
  }
  for (Call& call : trace.calls) {
    call.where = {sources.host.name, 0};
    for (const std::string& address : split(call.get(field::stack), ',')) {
      if (const auto known = lines_.find(address);
          known != lines_.end() && !known->second.file.empty()) {
        call.where = known->second;
        break;
      }
    }
  }
}

}  // namespace tutor
