#include "tutor/base/sandbox/stranger.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <mutex>
#include <random>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// Zombies are left out: they do nothing more, and only their parent can remove them.
std::vector<int> processes_of(unsigned user) {
  std::vector<int> pids;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    const int pid = std::atoi(entry.path().filename().c_str());
    const std::string status =
        pid > 0 ? read_untrusted(entry.path() / "status", 1 << 12).value_or("") : "";
    const bool dead = contains(status, "\nState:\tZ") && contains(status, "\nThreads:\t1\n");
    if (between(status, "\nUid:\t", "\t") == cat(user) && !dead) {
      pids.push_back(pid);
    }
  }
  return pids;
}

void change_owner(const fs::path& path, uid_t user, gid_t group) {
  if (lchown(path.c_str(), user, group) != 0) {
    throw std::runtime_error(
        cat("cannot hand ", path.string(), " to another user: ", std::strerror(errno)));
  }
}

}  // namespace

Stranger::Stranger() {
  if (geteuid() != 0) {
    throw std::runtime_error("only root can run a program as another user");
  }
  // Below 65,536, as a container may have no more.
  constexpr unsigned first = 40000;
  constexpr unsigned count = 20000;
  static std::mutex choosing;
  static unsigned next = std::random_device()() % count;
  const std::lock_guard lock(choosing);
  for (unsigned tries = 0; tries < count; ++tries) {
    id_ = first + next++ % count;
    if (getpwuid(id_) == nullptr && getgrgid(id_) == nullptr && processes_of(id_).empty()) {
      return;
    }
  }
  throw std::runtime_error("there is no free user number to run a program under");
}

std::vector<std::string> Stranger::words(const std::vector<fs::path>& devices) const {
  std::vector<std::string> groups = {cat(id_)};
  for (const fs::path& device : devices) {
    struct stat file = {};
    if (stat(device.c_str(), &file) == 0 && file.st_gid != 0) {
      groups.push_back(cat(file.st_gid));
    }
  }
  return {"setpriv",
          cat("--reuid=", id_),
          cat("--regid=", id_),
          "--groups=" + join(groups, ","),
          "--inh-caps=-all",
          "--no-new-privs",
          "--pdeathsig=KILL",
          "--"};
}

void Stranger::give(const fs::path& folder) const {
  change_owner(folder, id_, id_);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    // A second name could be that of a file elsewhere.
    if (entry.is_symlink() || entry.is_directory() || entry.hard_link_count() == 1) {
      change_owner(entry.path(), id_, id_);
    }
  }
  let_read(folder.parent_path());
}

void Stranger::let_read(const fs::path& path) const {
  const fs::path temporary = fs::canonical(fs::temp_directory_path());
  const fs::path inside = fs::canonical(path).lexically_relative(temporary);
  if (inside.empty() || !starts_with(inside.string(), "cltutor-")) {
    return;
  }
  fs::path step = temporary;
  for (const fs::path& part : inside) {
    step /= part;
    change_owner(step, -1, id_);
    fs::permissions(step, fs::perms::group_read | fs::perms::group_exec, fs::perm_options::add);
  }
}

void Stranger::end_processes() const {
  for (std::vector<int> pids = processes_of(id_); !pids.empty(); pids = processes_of(id_)) {
    for (const int pid : pids) {
      kill(pid, SIGKILL);
    }
  }
}

}  // namespace tutor
