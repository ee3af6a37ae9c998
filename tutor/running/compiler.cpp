#include "tutor/running/compiler.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

using Words = std::vector<std::string>;

enum class Role { c, cpp, linked, text, program };

Role role_of(const fs::path& file) {
  static const std::map<std::string, Role> roles = {
      {".c", Role::c},       {".cpp", Role::cpp},  {".cc", Role::cpp},   {".cxx", Role::cpp},
      {".c++", Role::cpp},   {".C", Role::cpp},    {".o", Role::linked}, {".a", Role::linked},
      {".so", Role::linked}, {".h", Role::text},   {".hpp", Role::text}, {".hh", Role::text},
      {".cl", Role::text},   {".ocl", Role::text}, {".inc", Role::text}};
  if (!fs::is_regular_file(file)) {
    const fs::path installed = file.has_parent_path() ? "" : find_program(file);
    throw common::UsageError(cat(
        file.string(), fs::exists(file) ? " is no file." : " is missing.",
        installed.empty() ? "" : cat(" For the installed program, write ", installed.string())));
  }
  const auto known = roles.find(file.extension());
  if (known == roles.end() && access(file.c_str(), X_OK) != 0) {
    throw common::UsageError(cat(file.string(),
                                 " is neither a C or C++ source nor a program that can be run. "
                                 "Arguments for the program go after --."));
  }
  return known == roles.end() ? Role::program : known->second;
}

void add(Words& words, const std::string& prefix, const Words& values) {
  for (const std::string& value : values) {
    words.push_back(prefix + value);
  }
}

std::string string_macro(const std::string& name, const fs::path& value) {
  return cat("-D", name, "=\"",
             replace_all(replace_all(fs::absolute(value), "\\", "\\\\"), "\"", "\\\""), "\"");
}

// Empty if the recorder knows every OpenCL function that the executable uses.
std::string find_unknown_function(const fs::path& executable, const fs::path& folder,
                                  const Executor& execute) {
  const Words& wrapped = installation().recorder_flags;
  if (wrapped.empty() || executable.empty()) {
    return "";
  }
  // Not nm, which first loads every compiler's plugin, and takes twenty times as long.
  const ProcessResult symbols =
      execute({{"readelf", "--dyn-syms", "--wide", executable}, folder, {}, {executable}});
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

struct Build {
  std::vector<fs::path> files;  // Absolute, or within the compiler's folder.
  Words compile_flags, link_flags;
  std::string standard = "c++17";
  std::string language;
  bool with_opencv = false;
};

ProcessResult run_compiler(const Words& words, const fs::path& folder, const Executor& execute) {
  const Installation& here = installation();
  Command command = {
      {here.compiler}, folder, {{"LC_ALL", "C"}, {"TMPDIR", folder}}, {here.library_dir}};
  append(command.words, here.compiler_arguments);
  append(command.words, words);
  command.words.emplace_back("-pthread");
  command.limits.cpu_seconds = 60;
  command.limits.wall_seconds = 360;
  ProcessResult result = execute(command);
  if (result.ending == Ending::exited && result.code == 127) {
    throw std::runtime_error(cat("The C++ compiler ", command.words[0],
                                 " cannot be started. Run ./cltutor setup.\n", result.err));
  }
  return result;
}

// Source N becomes N.o.
Compiled compile(const Build& build, const fs::path& folder, const Executor& execute,
                 int jobs = 1) {
  const Installation& here = installation();
  const Words opencv = build.with_opencv ? here.opencv_flags : Words();
  Words link = {"-o", "program"};
  std::vector<Words> steps;
  for (const fs::path& file : build.files) {
    const Role role = role_of(folder / file);
    link.push_back(role == Role::linked ? file.string() : cat(steps.size(), ".o"));
    if (role != Role::linked) {
      const bool is_c = build.language.empty() ? role == Role::c : build.language == "c";
      Words& words = steps.emplace_back(build.compile_flags);
      append(words, {"-x", is_c ? "c" : "c++", "-std=" + (is_c ? "gnu17" : build.standard), "-c",
                     file, "-o", link.back(), "-Wno-deprecated-declarations",
                     "-I" + (here.library_dir / "include").string()});
      append(words, here.compile_flags);
      std::copy_if(opencv.begin(), opencv.end(), std::back_inserter(words),
                   [](const std::string& flag) { return starts_with(flag, "-isystem"); });
    }
  }
  std::vector<ProcessResult> results(steps.size());
  parallel_for(steps.size(), jobs,
               [&](size_t i) { results[i] = run_compiler(steps[i], folder, execute); });
  std::string warnings;
  for (const ProcessResult& result : results) {
    if (!result.succeeded()) {
      return {{}, result};
    }
    warnings += result.err;
  }
  append(link, build.link_flags);
  link.push_back(here.library_dir / "libcltutor_common.a");
  std::copy_if(opencv.begin(), opencv.end(), std::back_inserter(link),
               [](const std::string& flag) { return !starts_with(flag, "-isystem"); });
  append(link, here.link_flags);
  ProcessResult linker = run_compiler(link, folder, execute);
  linker.err.insert(0, warnings);
  return {linker.succeeded() ? folder / "program" : fs::path(), linker};
}

Build build_of(const std::vector<fs::path>& parts, const BuildFlags& flags) {
  // Each call keeps a return address in its own line.
  Build build = {{},
                 {"-O1", "-w", "-g1", "-fno-inline", "-fno-optimize-sibling-calls", "-MMD"},
                 {},
                 flags.standard,
                 flags.language};
  for (const fs::path& part : parts) {
    build.files.push_back(fs::absolute(part));
  }
  const auto with_kernel = std::find_if(parts.begin(), parts.end(), [](fs::path part) {
    return fs::exists(part.replace_extension(".cl"));
  });
  if (with_kernel != parts.end()) {  // For common::Options.
    build.compile_flags.push_back(
        string_macro("CLTUTOR_KERNEL_DIR", fs::absolute(*with_kernel).parent_path()));
  }
  for (const std::string& folder : flags.include_dirs) {
    build.compile_flags.push_back(cat("-I", fs::absolute(folder).string()));
  }
  add(build.compile_flags, "-D", flags.definitions);
  for (const std::string& folder : flags.library_dirs) {
    append(build.link_flags,
           {"-L", fs::absolute(folder), "-Xlinker", "-rpath", "-Xlinker", fs::absolute(folder)});
  }
  add(build.link_flags, "-l", flags.libraries);
  return build;
}

// The compiler lists them in make's syntax.
void add_headers(const fs::path& dependencies, Sources& sources) {
  const std::string list =
      replace_all(read_untrusted(dependencies, 1 << 20).value_or(""), "\\ ", "\t");
  for (const std::string& word : split(replace_all(list, "\n", " "), ' ')) {
    if (const fs::path file = replace_all(word, "\t", " "); is_users_code(file)) {
      sources.add(file);
    }
  }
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
      return {cached, {}, find_unknown_function(cached, folder, settings.execute)};
    }
  }

  for (const SourceFile& file : sources.all()) {
    write_bytes(folder / file.name, file.text);
  }
  // Unoptimised, so that each return address has its own source line. For DWARF 5, addr2line 2.40
  // names the wrong file for a function in a header.
  Build build = {{sources.host.name},
                 {"-O0", "-gdwarf-4", settings.debug_symbols ? "-g2" : "-g1", "-w"}};
  append(build.compile_flags, here.check_flags);
  build.with_opencv = sources.uses_opencv;
  if (!here.recorder_flags.empty()) {
    build.link_flags = {"-no-pie", "-Wl,--whole-archive",
                        here.library_dir / "libcltutor_recorder.a", "-Wl,--no-whole-archive",
                        "-ldl"};
    append(build.link_flags, here.recorder_flags);
  }
  Compiled result = compile(build, folder, settings.execute);
  result.unknown_function = find_unknown_function(result.executable, folder, settings.execute);
  if (!settings.cache_dir.empty() && !result.executable.empty()) {
    keep_in_cache(result.executable, cached);
  }
  return result;
}

Compiled compile_to_run(const fs::path& host, const fs::path& kernel_dir,
                        const fs::path& sample_dir, bool with_opencv, const fs::path& folder) {
  Build build = {{fs::absolute(host)},
                 {"-O1", "-g", "-Wall", "-Wextra", "-Wno-missing-field-initializers",
                  string_macro("CLTUTOR_KERNEL_DIR", kernel_dir),
                  string_macro("CLTUTOR_SAMPLE_DIR", sample_dir)}};
  build.with_opencv = with_opencv;
  return compile(build, folder, run_process);
}

Compiled compile_users_files(const std::vector<fs::path>& files, const BuildFlags& flags,
                             const fs::path& folder, const Settings& settings, Sources& sources) {
  std::vector<fs::path> parts;
  std::copy_if(files.begin(), files.end(), std::back_inserter(parts),
               [](const fs::path& file) { return role_of(file) != Role::text; });
  if (parts.empty()) {
    throw common::UsageError("A kernel needs its host program: name the C or C++ sources too.");
  }
  sources.host = sources.kernel =
      read_source_file(parts.front()).value_or(SourceFile{parts.front().filename()});
  for (const fs::path& file : files) {
    sources.add(file);
  }
  const auto built = std::find_if(parts.begin(), parts.end(), [](const fs::path& file) {
    return role_of(file) == Role::program;
  });
  if (built != parts.end() && parts.size() > 1) {
    throw common::UsageError(cat(built->string(),
                                 " is a built program, so it must stand alone. "
                                 "Arguments for it go after --."));
  }
  if (built != parts.end()) {
    return {fs::absolute(*built)};
  }
  Compiled compiled = compile(build_of(parts, flags), folder, settings.execute, settings.jobs);
  for (size_t i = 0; i < parts.size(); ++i) {
    add_headers(folder / cat(i, ".d"), sources);
  }
  return compiled;
}

}  // namespace tutor
