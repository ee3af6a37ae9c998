// The file system that a program sees inside bubblewrap.
#include <algorithm>
#include <set>

#include "tutor/base/sandbox/sandbox.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// Not all of /etc or /opt: they hold keys, and other people's files.
std::vector<fs::path> system_paths(const SandboxPolicy& policy) {
  std::vector<fs::path> paths = {"/usr",
                                 "/bin",
                                 "/sbin",
                                 "/lib",
                                 "/lib64",
                                 "/etc/alternatives",
                                 "/etc/ld.so.cache",
                                 "/etc/ld.so.conf",
                                 "/etc/ld.so.conf.d",
                                 "/etc/OpenCL",
                                 "/opt/amdgpu",
                                 "/opt/intel",
                                 "/opt/rocm",
                                 policy.needs_gpu ? "/sys" : "/sys/devices/system"};
  for (const fs::path& path : policy.visible) {
    paths.push_back(fs::absolute(path).lexically_normal());
  }
  return paths;
}

class Mounts {
 public:
  void add(std::initializer_list<std::string> more) { words.insert(words.end(), more); }

  // With the folders on the way, which bubblewrap would otherwise open to their owner alone.
  void bind(const std::string& how, const fs::path& path) {
    fs::path parent;
    for (const fs::path& part : path.parent_path()) {
      parent /= part;
      if (parent != "/" && made_.insert(parent).second) {
        add({"--dir", parent});
      }
    }
    add({how, path, path});
  }

  std::vector<std::string> words;

 private:
  std::set<fs::path> made_;
};

// Where `secret` shows inside the sandbox. A shown folder may be a link, so it may be twice.
std::vector<fs::path> places_of(const fs::path& secret, const std::vector<fs::path>& shown) {
  std::vector<fs::path> places;
  std::error_code missing;
  const fs::path real = fs::canonical(secret, missing);
  for (const fs::path& folder : shown) {
    if (!missing && fs::exists(folder) && lies_inside(real, folder)) {
      places.push_back(
          (folder / real.lexically_relative(fs::canonical(folder))).lexically_normal());
    }
  }
  return places;
}

// Returns the empty folders that now stand in their place.
std::vector<fs::path> hide(std::vector<fs::path> secrets, const std::vector<fs::path>& shown,
                           Mounts& mounts) {
  secrets.insert(secrets.end(), {"/usr/src", "/usr/local/src"});
  std::set<fs::path> places;  // In order, so a folder comes before what it holds.
  for (const fs::path& secret : secrets) {
    const std::vector<fs::path> found = places_of(secret, shown);
    places.insert(found.begin(), found.end());
  }
  std::vector<fs::path> covers;
  for (const fs::path& place : places) {
    if (!covers.empty() && starts_with(place.string(), (covers.back() / "").string())) {
      continue;
    }
    if (fs::is_directory(place)) {
      mounts.add({"--tmpfs", place});
      covers.push_back(place);
    } else {
      mounts.add({"--ro-bind", "/dev/null", place});
    }
  }
  return covers;
}

}  // namespace

std::vector<std::string> bubblewrap_words(const SandboxPolicy& policy, const Command& command,
                                          const fs::path& home, bool may_change_user) {
  Mounts mounts;
  mounts.add({"bwrap", "--die-with-parent", "--unshare-pid", "--unshare-net", "--unshare-ipc",
              "--unshare-uts", "--unshare-cgroup-try", "--cap-drop", "ALL"});
  if (may_change_user) {
    // The third lets bubblewrap enter a folder that is already the other user's.
    mounts.add(
        {"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_DAC_READ_SEARCH"});
  } else {
    mounts.add({"--unshare-user"});
  }
  std::vector<fs::path> shown;
  for (const fs::path& path : system_paths(policy)) {
    // Where /lib leads into /usr it must stay a link: PoCL finds its headers through "..".
    if (path.parent_path() == "/" && fs::is_symlink(path) && lies_inside(path, "/usr")) {
      mounts.add({"--symlink", fs::read_symlink(path), path});
    } else {
      mounts.bind("--ro-bind-try", shown.emplace_back(path));
    }
  }
  mounts.add({"--proc", "/proc", "--dev", "/dev"});
  for (const fs::path& node : policy.needs_gpu ? gpu_nodes() : std::vector<fs::path>()) {
    mounts.bind("--dev-bind", node);
  }
  std::vector<fs::path> in_memory = hide(policy.secret, shown, mounts);
  for (const fs::path& path : command.readable) {
    mounts.bind("--ro-bind", fs::absolute(path));
  }
  mounts.bind("--bind", home);
  mounts.bind("--bind", command.folder);
  // No limit would see what is written to these.
  in_memory.insert(in_memory.end(), {"/dev", "/"});
  for (const fs::path& folder : in_memory) {
    mounts.add({"--remount-ro", folder});
  }
  mounts.add({"--chdir", command.folder, "--"});
  return mounts.words;
}

std::vector<fs::path> gpu_nodes() {
  std::vector<fs::path> nodes;
  for (const char* folder : {"/dev", "/dev/dri", "/dev/nvidia-caps"}) {
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
      const std::string name = entry.path().filename();
      const bool of_gpu = starts_with(name, "nvidia") || starts_with(name, "renderD") ||
                          name == "kfd" || name == "dxg";
      if (of_gpu && entry.is_character_file()) {
        nodes.push_back(entry.path());
      }
    }
  }
  return nodes;
}

}  // namespace tutor
