#include "tutor/running/installation.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// toolchain.txt names the files of the machine that built it, and a package may come from another.
bool is_absent(const std::string& flag) {
  std::error_code ignored;
  return starts_with(flag, "/") && !fs::exists(flag, ignored);
}

// Leaves it to the linker to find a library that is not where it was: /usr/lib/libz.so is -lz.
std::vector<std::string> with_local_libraries(std::vector<std::string> flags) {
  for (std::string& flag : flags) {
    if (is_absent(flag)) {
      flag = "-l" + between(fs::path(flag).filename().string(), "lib", ".");
    }
  }
  return flags;
}

// One of the XDG base directories. Empty if the user has no home.
fs::path user_dir(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  return chosen != nullptr && *chosen != '\0' ? fs::absolute(chosen)
         : home != nullptr                    ? fs::absolute(fs::path(home) / under_home)
                                              : fs::path();
}

Installation load() {
  const fs::path folder = own_executable().parent_path().parent_path() / "lib" / "cltutor";
  const std::string toolchain = read_bytes(folder / "toolchain.txt");
  std::map<std::string, std::vector<std::string>> values;
  for (const std::string& line : split(toolchain, '\n')) {
    const size_t space = line.find(' ');
    values[line.substr(0, space)].push_back(line.substr(space + 1));
  }

  std::map<fs::path, std::string> parts;  // Sorted, as a folder's order is not fixed.
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().extension() != ".txt") {
      parts[entry.path()] = fingerprint(read_bytes(entry.path()));
    }
  }
  std::string stamp = toolchain;
  for (const auto& [path, hash] : parts) {
    stamp += hash;
  }

  const std::string compiler = values["compiler"].at(0);
  const std::vector<std::string>& opencv = values["opencv"];
  const fs::path root = trim(read_bytes(folder / "course-root.txt"));
  return {
      folder,
      (folder / root).lexically_normal(),
      root.is_relative(),
      values["version"].at(0),
      is_absent(compiler) ? "c++" : compiler,
      is_absent(compiler) ? std::vector<std::string>() : values["argument"],
      is_absent(compiler) ? std::vector<std::string>() : values["check"],
      values["compile"],
      with_local_libraries(values["link"]),
      values["recorder"],
      std::any_of(opencv.begin(), opencv.end(), is_absent) ? std::vector<std::string>() : opencv,
      fingerprint(stamp)};
}

}  // namespace

const Installation& installation() {
  static const Installation instance = load();
  return instance;
}

std::string own_command() {
  return installation().is_installed ? "cltutor" : "./cltutor";
}

fs::path user_cache_dir() {
  const fs::path cache = user_dir("XDG_CACHE_HOME", ".cache");
  if (cache.empty()) {
    return {};
  }
  const fs::path folder = cache / "cltutor";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  return access(folder.c_str(), W_OK) == 0 ? folder : fs::path();
}

fs::path find_oclgrind() {
  const fs::path on_path = find_program("oclgrind");
  const fs::path copy = user_oclgrind_dir();
  return on_path.empty() && !copy.empty() ? copy / "oclgrind" : on_path;
}

fs::path user_oclgrind_dir() {
  const fs::path folder = user_dir("XDG_DATA_HOME", ".local/share") / "cltutor-oclgrind";
  return folder.is_absolute() && access((folder / "oclgrind").c_str(), X_OK) == 0 ? folder : "";
}

}  // namespace tutor
