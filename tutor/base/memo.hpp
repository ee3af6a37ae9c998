// Values that are slow to work out, and are asked for again.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace tutor {

// Makes each value once, on whichever thread asks first. A failure is not kept.
template <typename Value>
class Memo {
 public:
  const Value& get(const std::string& key, const std::function<Value()>& make) {
    std::unique_lock finding(finding_);
    Entry& entry = entries_[key];
    finding.unlock();
    const std::lock_guard making(entry.making);
    if (!entry.value) {
      entry.value = make();
    }
    return *entry.value;
  }

 private:
  struct Entry {
    std::mutex making;
    std::optional<Value> value;
  };

  std::mutex finding_;
  std::map<std::string, Entry> entries_;
};

}  // namespace tutor
