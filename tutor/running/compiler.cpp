#include "tutor/running/compiler.hpp"

#include <algorithm>
#include <chrono>

#include "tutor/base/text.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

using Words = std::vector<std::string>;

constexpr const char* executable_name = "program";

Command compile_command(const fs::path& source, const Words& flags, bool with_opencv,
                        const fs::path& folder) {
  const Installation& here = installation();
  const bool is_c = source.extension() == ".c";
  Command command = {
      {here.compiler, "-x", is_c ? "c" : "c++", is_c ? "-std=gnu17" : "-std=c++17", "-pthread",
       "-Wno-deprecated-declarations", "-I" + (here.library_dir / "include").string(), source, "-x",
       "none", "-o", executable_name},
      folder,
      {{"LC_ALL", "C"}, {"TMPDIR", folder}},
      {here.library_dir}};
  command.words.insert(command.words.begin() + 1, here.compiler_arguments.begin(),
                       here.compiler_arguments.end());
  append(command.words, here.compile_flags);
  append(command.words, flags);
  command.words.push_back(here.library_dir / "libcltutor_common.a");
  append(command.words, with_opencv ? here.opencv_flags : Words());
  append(command.words, here.link_flags);
  command.limits.cpu_seconds = 60;
  command.limits.wall_seconds = 360;
  return command;
}

Compiled run_compiler(const Command& command, const Executor& execute) {
  const ProcessResult result = execute(command);
  if (result.ending == Ending::exited && result.code == 127) {
    throw std::runtime_error(cat("The C++ compiler ", command.words[0],
                                 " cannot be started. Run ./cltutor setup.\n", result.err));
  }
  return {result.succeeded() ? command.folder / executable_name : fs::path(), result};
}

void forget_unused_programs(const fs::path& cache) {
  const auto too_old = fs::file_time_type::clock::now() - std::chrono::hours(24);
  std::error_code ignored;  // Another check may be doing the same.
  for (const fs::directory_entry& entry : fs::directory_iterator(cache, ignored)) {
    if (entry.last_write_time(ignored) < too_old) {
      fs::remove(entry.path(), ignored);
    }
  }
}

// A cache that cannot be written only costs time.
void keep_in_cache(const fs::path& executable, const fs::path& cached) {
  std::error_code ignored;
  fs::create_directories(cached.parent_path(), ignored);
  forget_unused_programs(cached.parent_path());
  const fs::path partial = cached.string() + "." + fingerprint(executable.string());
  if (fs::copy_file(executable, partial, ignored)) {
    fs::rename(partial, cached, ignored);
  }
}

}  // namespace

std::string string_macro(const std::string& name, const fs::path& value) {
  return cat("-D", name, "=\"",
             replace_all(replace_all(fs::absolute(value), "\\", "\\\\"), "\"", "\\\""), "\"");
}

Words recorder_flags() {
  const Installation& here = installation();
  Words flags = {"-no-pie", "-Wl,--whole-archive", here.library_dir / "libcltutor_recorder.a",
                 "-Wl,--no-whole-archive", "-ldl"};
  append(flags, here.recorder_flags);
  return here.recorder_flags.empty() ? Words() : flags;
}

std::string find_unknown_function(const fs::path& executable) {
  const Words& wrapped = installation().recorder_flags;
  if (wrapped.empty() || executable.empty()) {
    return "";
  }
  // Not nm, which first loads every compiler's plugin, and takes twenty times as long.
  const ProcessResult symbols = run_process({{"readelf", "--dyn-syms", "--wide", executable}});
  for (const std::string& line : split(symbols.out, '\n')) {
    const std::string imported = between(line + "\n", " UND ", "\n");
    const std::string name = imported.substr(0, imported.find_first_of("@ "));
    const bool is_opencl = name.size() > 2 && starts_with(name, "cl") && std::isupper(name[2]) != 0;
    const bool changes_nothing = (starts_with(name, "clGet") && !contains(name, "Address")) ||
                                 starts_with(name, "clUnload") || ends_with(name, "Device") ||
                                 ends_with(name, "DestructorCallback");
    if (is_opencl && !changes_nothing &&
        std::count(wrapped.begin(), wrapped.end(), "-Wl,--wrap=" + name) == 0) {
      return name;
    }
  }
  return "";
}

Compiled compile_for_check(const Sources& sources, const fs::path& folder,
                           const Settings& settings) {
  const Installation& here = installation();
  // The kernel counts only if the host includes it, so a kernel edit needs no compiler.
  Sources compiled = sources;
  if (!contains(sources.host.text, "include \"" + sources.kernel.name)) {
    compiled.kernel.text.clear();
  }
  const fs::path cached = settings.cache_dir / "programs" / (here.stamp + compiled.fingerprint());
  std::error_code missing;
  if (!settings.cache_dir.empty()) {
    fs::last_write_time(cached, fs::file_time_type::clock::now(), missing);
    if (!missing) {
      return {cached, {}, find_unknown_function(cached)};
    }
  }

  for (const SourceFile& file : sources.all()) {
    write_bytes(folder / file.name, file.text);
  }
  // Unoptimised and at a fixed address, so that each return address has its own source line.
  Words flags = {"-O0", settings.debug_symbols ? "-g" : "-g1", "-w"};
  append(flags, recorder_flags());
  Compiled result = run_compiler(
      compile_command(sources.host.name, flags, sources.uses_opencv, folder), settings.execute);
  result.unknown_function = find_unknown_function(result.executable);
  if (!settings.cache_dir.empty() && !result.executable.empty()) {
    keep_in_cache(result.executable, cached);
  }
  return result;
}

Compiled compile_to_run(const fs::path& host, const fs::path& kernel_dir,
                        const fs::path& sample_dir, bool with_opencv, const fs::path& folder) {
  const Words flags = {"-O1",
                       "-g",
                       "-Wall",
                       "-Wextra",
                       "-Wno-missing-field-initializers",
                       string_macro("CLTUTOR_KERNEL_DIR", kernel_dir),
                       string_macro("CLTUTOR_SAMPLE_DIR", sample_dir)};
  return run_compiler(compile_command(fs::absolute(host), flags, with_opencv, folder), run_process);
}

}  // namespace tutor
