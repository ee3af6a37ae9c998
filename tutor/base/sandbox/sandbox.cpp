#include "tutor/base/sandbox/sandbox.hpp"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "tutor/base/machine_fault.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// Of ours, only what finds the compiler, the driver and the device.
std::map<std::string, std::string> clean_environment(const fs::path& home) {
  std::map<std::string, std::string> environment = {
      {"HOME", home},
      {"TMPDIR", home},
      {"XDG_CACHE_HOME", home},
      {"POCL_CACHE_DIR", home / "pocl"},
      {"CUDA_CACHE_PATH", home / "cuda"},
  };
  for (const char* name :
       {"PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
        "POCL_DEVICES", "RUSTICL_ENABLE", "RUSTICL_DEVICE_TYPE", "CUDA_VISIBLE_DEVICES",
        "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK"}) {
    if (const char* value = std::getenv(name)) {
      environment[name] = value;
    }
  }
  return environment;
}

// Before Linux 5.14, RLIMIT_NPROC counts the instructor's other processes too.
bool counts_processes_by_namespace() {
  utsname system = {};
  int major = 0;
  int minor = 0;
  return uname(&system) == 0 && std::sscanf(system.release, "%d.%d", &major, &minor) == 2 &&
         std::pair(major, minor) >= std::pair(5, 14);
}

// bubblewrap reports a signal as a shell does. `return -30` gives a higher code than any signal.
void restore_signal(ProcessResult& result) {
  if (result.ending == Ending::exited && result.code > 128 && result.code < 128 + 32) {
    result.code -= 128;
    result.ending = ending_for_signal(result.code);
  }
}

bool wrapper_failed(const ProcessResult& result) {
  return result.ending == Ending::exited && result.code != 0 &&
         (starts_with(result.err, "bwrap: ") || starts_with(result.err, "cannot start bwrap"));
}

// A folder that the program closed to its owner could not be removed.
void reopen_folders(const fs::path& folder) {
  std::error_code error;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, error);
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (fs::is_directory(entry->symlink_status(error))) {
      reopen_folders(entry->path());
    }
  }
}

}  // namespace

Sandbox::Sandbox(SandboxPolicy policy) : policy_(std::move(policy)) {
  // Root stays root inside bubblewrap, and no limit on processes binds it.
  if (policy_.isolation == Isolation::other_user ||
      (policy_.isolation == Isolation::bubblewrap && geteuid() == 0)) {
    stranger_.emplace();
    stranger_->give(home_.path());
  }
}

std::vector<std::string> Sandbox::wrapper_for(const Command& command) const {
  std::vector<std::string> words;
  if (policy_.isolation == Isolation::bubblewrap) {
    words = bubblewrap_words(policy_, command, home_.path(), stranger_.has_value());
  }
  if (stranger_) {
    append(words, stranger_->words(policy_.needs_gpu ? gpu_nodes() : std::vector<fs::path>()));
  }
  if (stranger_ ||
      (policy_.isolation == Isolation::bubblewrap && counts_processes_by_namespace())) {
    // The watcher ends a program with too many. This holds it until the watcher next looks.
    append(words, {"prlimit", cat("--nproc=", policy_.threads + 16), "--"});
  }
  return words;
}

ProcessResult Sandbox::run(const Command& command) {
  const std::lock_guard lock(running_);
  Command confined = command;
  confined.folder = command.folder.empty() ? home_.path() : fs::absolute(command.folder);
  confined.words = wrapper_for(confined);
  append(confined.words, command.words);
  confined.inherits_environment = false;
  confined.environment.merge(clean_environment(home_.path()));
  confined.weighed = {confined.folder, home_.path()};
  confined.before_exec = policy_.isolation == Isolation::other_user ? forbid_sockets : nullptr;
  confined.deadline = policy_.deadline;
  Limits& limits = confined.limits;
  limits.memory_bytes = std::min(limits.memory_bytes, policy_.memory_bytes);
  limits.disk_bytes = std::min(limits.disk_bytes, policy_.disk_bytes);
  limits.file_bytes = std::min(limits.file_bytes, policy_.disk_bytes);
  limits.threads = std::min(limits.threads, policy_.threads);
  if (stranger_) {
    stranger_->give(confined.folder);
    for (const fs::path& path : command.readable) {
      stranger_->let_read(path);
    }
  }

  ProcessResult result = run_process(confined);
  if (policy_.isolation == Isolation::other_user) {
    stranger_->end_processes();
  } else if (policy_.isolation == Isolation::bubblewrap) {
    if (wrapper_failed(result)) {
      throw MachineFault("the sandbox failed: " + printable(trim(result.err.substr(0, 300))));
    }
    restore_signal(result);
  }
  for (const fs::path& folder : confined.weighed) {
    reopen_folders(folder);
  }
  require_fair_run(result, confined.weighed);
  return result;
}

std::optional<std::string> sandbox_problem(const SandboxPolicy& policy) try {
  if (policy.isolation == Isolation::none) {
    return std::nullopt;
  }
  if (policy.isolation == Isolation::bubblewrap && find_program("bwrap").empty()) {
    return "bubblewrap is not installed";
  }
  const char* script = R"sh(
    for path; do
      if find "$path" -type f -readable -print -quit 2>/dev/null | grep -q .; then
        echo "$path can be read from inside it" >&2
        exit 1
      fi
    done)sh";
  Command probe = {{"sh", "-c", script, "probe"}};
  probe.words.insert(probe.words.end(), policy.secret.begin(), policy.secret.end());
  const ProcessResult result = Sandbox(policy).run(probe);
  return result.succeeded() ? std::nullopt : std::optional(trim(result.err));
} catch (const std::exception& failure) {
  return failure.what();
}

}  // namespace tutor
