#include "tutor/base/usage.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

size_t bytes_on_disk(const struct stat& file) {
  return std::max<size_t>(file.st_blocks * 512, 4096);
}

// Processes and their files come and go while they are counted, so a failure only ends the list.
template <typename Visit>
std::error_code for_each_entry(const fs::path& folder, const Visit& visit) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    visit(entry->path());
  }
  return error;
}

void add_tree(const std::string& pid, Usage& usage) {
  const fs::path process = fs::path("/proc") / pid;
  usage.processes.push_back(std::stoi(pid));
  const std::vector<std::string> pages =
      split(read_untrusted(process / "statm", 256).value_or(""), ' ');
  usage.resident_bytes += pages.size() > 1 ? std::stoull(pages[1]) * sysconf(_SC_PAGESIZE) : 0;
  std::ignore = for_each_entry(process / "fd", [&](const fs::path& descriptor) {
    struct stat file = {};
    if (stat(descriptor.c_str(), &file) == 0 && S_ISREG(file.st_mode) && file.st_nlink == 0) {
      usage.unlinked_bytes += bytes_on_disk(file);
    }
  });
  std::ignore = for_each_entry(process / "task", [&](const fs::path& task) {
    ++usage.threads;
    const std::string status = read_untrusted(task / "status", 256).value_or("");
    usage.wants_processor = usage.wants_processor || contains(status, "\nState:\tR");
    const std::string children = read_untrusted(task / "children", 1 << 16).value_or("");
    for (const std::string& child : split(children, ' ')) {
      add_tree(child, usage);
    }
  });
}

}  // namespace

Usage usage_of_tree(int pid) {
  Usage usage;
  add_tree(cat(pid), usage);
  return usage;
}

bool is_deadlocked(const Usage& usage) {
  bool all_wait = true;
  bool has_seen_one = false;
  // Any other process could still end the wait, unless it is the sandbox's or waits for its child.
  for (size_t i = 0; i + 1 < usage.processes.size(); ++i) {
    const auto starts = [&](const char* file, const std::string& text) {
      return starts_with(read_untrusted(cat("/proc/", usage.processes[i], file), 256).value_or(""),
                         text);
    };
    all_wait = all_wait && (starts("/comm", "bwrap\n") || starts("/syscall", cat(SYS_wait4, " ")));
  }
  std::ignore =
      for_each_entry(cat("/proc/", usage.processes.back(), "/task"), [&](const fs::path& task) {
        // The call's number and its arguments, of which a futex's fourth is its timeout.
        const std::vector<std::string> call =
            split(read_untrusted(task / "syscall", 256).value_or(""), ' ');
        all_wait = all_wait && call.size() > 4 && call[0] == cat(SYS_futex) && call[4] == "0x0";
        has_seen_one = true;
      });
  return all_wait && has_seen_one;
}

bool is_reading_input(int pid) {
  return starts_with(read_untrusted(cat("/proc/", pid, "/syscall"), 256).value_or(""),
                     cat(SYS_read, " 0x0 "));
}

bool holds_more_than(const fs::path& folder, size_t bytes) {
  size_t total = 0;
  for (std::vector<fs::path> waiting = {folder}; !waiting.empty() && total <= bytes;) {
    const fs::path next = waiting.back();
    waiting.pop_back();
    bool hidden = false;
    const std::error_code error = for_each_entry(next, [&](const fs::path& entry) {
      struct stat file = {};
      if (lstat(entry.c_str(), &file) != 0) {
        hidden = hidden || errno != ENOENT;
        return;
      }
      total += bytes_on_disk(file);
      if (S_ISDIR(file.st_mode)) {
        waiting.push_back(entry);
      }
    });
    if (hidden || error == std::errc::permission_denied) {
      return true;
    }
  }
  return total > bytes;
}

}  // namespace tutor
