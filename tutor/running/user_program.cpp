#include "tutor/running/user_program.hpp"

#include <unistd.h>

#include <algorithm>
#include <limits>

#include "common/check.hpp"
#include "tutor/running/call_locator.hpp"
#include "tutor/running/journal.hpp"
#include "tutor/running/simulator.hpp"
#include "tutor/running/simulator_state.hpp"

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
    throw common::UsageError(
        cat(file.string(), fs::exists(file) ? " is no file." : " is missing."));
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

// The compiler must not take it for an option.
std::string as_operand(const fs::path& file) {
  return starts_with(file.string(), "-") ? "./" + file.string() : file.string();
}

bool has_kernel_ending(const SourceFile& file) {
  return ends_with(file.name, ".cl") || ends_with(file.name, ".ocl");
}

// A copy of the C++ bindings makes the calls, but the line of interest is the one that uses it.
bool is_khronos_header(const fs::path& file) {
  return file.parent_path().filename() == "CL" || file.filename() == "cl.hpp" ||
         file.filename() == "cl2.hpp" || file.filename() == "opencl.hpp";
}

void add_kernel_files(Sources& sources, const std::vector<SourceFile>& files) {
  for (const SourceFile& file : files) {
    const bool is_systems = lies_inside(file.path, "/usr") || lies_inside(file.path, "/etc");
    const bool may_be_code =
        !is_systems && (contains(file.text, "kernel") || ends_with(file.name, ".h"));
    if (sources.find(file.name) == nullptr && (has_kernel_ending(file) || may_be_code)) {
      const bool is_first = has_kernel_ending(file) && !has_kernel_ending(sources.kernel);
      (is_first ? sources.kernel : sources.headers.emplace_back()) = file;
    }
  }
}

// A kernel that came out of a library or a built program has no file, but its text can be quoted.
void add_embedded_kernels(Sources& sources, const std::vector<simulator::Sighting>& sightings) {
  for (const simulator::Sighting& seen : sightings) {
    const std::vector<SourceFile> files =
        seen.what == simulator::Sight::source ? sources.all() : std::vector<SourceFile>();
    if (!files.empty() && std::none_of(files.begin(), files.end(), [&](const SourceFile& file) {
          return contains(file.text, seen.kernel) && contains(file.text, "kernel");
        })) {
      sources.headers.push_back({cat("<source of ", seen.kernel, ">"), {}, seen.text});
    }
  }
}

}  // namespace

UserProgram::UserProgram(const std::vector<fs::path>& files, const BuildFlags& flags,
                         const Settings& settings, bool recorded)
    : settings_(settings) {
  std::vector<fs::path> parts;
  for (const fs::path& file : files) {
    if (role_of(file) != Role::text) {
      parts.push_back(file);
    }
    if (std::optional<SourceFile> text = read_source_file(fs::absolute(file))) {
      texts_.push_back(std::move(*text));
    }
  }
  const auto built = std::find_if(parts.begin(), parts.end(), [](const fs::path& file) {
    return role_of(file) == Role::program;
  });
  if (parts.empty()) {
    throw common::UsageError("A kernel needs its host program: name the C or C++ sources too.");
  }
  name_ = parts.front().filename();
  if (built == parts.end()) {
    build(parts, flags, recorded);
  } else if (parts.size() == 1) {
    compiled_.executable = fs::absolute(*built);
  } else {
    throw common::UsageError(cat(built->string(),
                                 " is a built program, so it must stand alone. "
                                 "Arguments for it go after --."));
  }
}

Sources UserProgram::sources() const {
  Sources sources = {{name_}, {name_}};
  for (const SourceFile& file : texts_) {
    if (file.name == name_) {
      sources.host = sources.kernel = file;
    } else if (!has_kernel_ending(file) && sources.find(file.name) == nullptr) {
      sources.headers.push_back(file);
    }
  }
  add_kernel_files(sources, texts_);
  return sources;
}

// The compiler lists them in make's syntax.
void UserProgram::add_headers(const fs::path& dependencies) {
  const std::string list =
      replace_all(read_untrusted(dependencies, 1 << 20).value_or(""), "\\ ", "\t");
  for (const std::string& word : split(replace_all(list, "\n", " "), ' ')) {
    const fs::path file = replace_all(word, "\t", " ");
    if (fs::is_regular_file(file) && !is_khronos_header(file) &&
        !starts_with(file.string(), installation().library_dir.string())) {
      if (std::optional<SourceFile> text = read_source_file(fs::absolute(file))) {
        texts_.push_back(std::move(*text));
      }
    }
  }
}

void UserProgram::build(const std::vector<fs::path>& files, const BuildFlags& flags,
                        bool recorded) {
  const Installation& here = installation();
  const auto compile = [&](const Words& words) {
    Command command = {{here.compiler}, {}, {{"LC_ALL", "C"}, {"TMPDIR", scratch_.path()}}};
    append(command.words, here.compiler_arguments);
    append(command.words, words);
    command.words.emplace_back("-pthread");
    return settings_.execute(command);
  };

  Words link = {"-o", scratch_.path() / "program"};
  std::vector<Words> steps;
  for (const fs::path& file : files) {
    const Role role = role_of(file);
    link.push_back(role == Role::linked ? as_operand(file)
                                        : (scratch_.path() / cat(steps.size(), ".o")).string());
    if (role != Role::linked) {
      Words words = role == Role::c ? Words{"-x", "c"} : Words{"-std=" + flags.standard};
      append(words, {"-c", as_operand(file), "-o", link.back(), "-O1", "-w"});
      if (recorded) {  // Each call keeps a return address in its own line.
        append(words, {"-g1", "-fno-inline", "-fno-optimize-sibling-calls", "-MMD"});
      }
      add(words, "-I", flags.include_dirs);
      add(words, "-I", {here.library_dir / "include"});
      if (fs::exists(fs::path(file).replace_extension(".cl"))) {  // For common::Options.
        words.push_back(string_macro("CLTUTOR_KERNEL_DIR", fs::absolute(file).parent_path()));
      }
      add(words, "-D", flags.definitions);
      append(words, here.compile_flags);
      steps.push_back(words);
    }
  }
  std::vector<ProcessResult> results(steps.size());
  parallel_for(steps.size(), settings_.jobs, [&](size_t i) { results[i] = compile(steps[i]); });
  for (size_t i = 0; i < steps.size(); ++i) {
    add_headers(scratch_.path() / cat(i, ".d"));
  }
  for (const ProcessResult& result : results) {
    if (!result.succeeded()) {
      compiled_.compiler = result;
      return;
    }
  }

  for (const std::string& folder : flags.library_dirs) {
    append(link, {"-L" + folder, "-Xlinker", "-rpath", "-Xlinker", fs::absolute(folder)});
  }
  append(link, recorded ? recorder_flags() : Words());
  add(link, "-l", flags.libraries);
  link.push_back(here.library_dir / "libcltutor_common.a");
  append(link, here.link_flags);
  compiled_.compiler = compile(link);
  compiled_.executable = compiled_.compiler.succeeded() ? link[1] : "";
  compiled_.unknown_function = recorded ? find_unknown_function(compiled_.executable) : "";
}

Command UserProgram::command_for(const Words& arguments, const fs::path& folder) const {
  Command command = {{compiled_.executable}};
  append(command.words, arguments);
  command.limits.cpu_seconds = settings_.timeout_seconds;
  command.limits.wall_seconds = settings_.timeout_seconds;
  command.limits.printed_bytes = size_t{256} << 20;
  // A file can be read by each run. A pipe is kept for the real one.
  command.input = fs::is_regular_file("/dev/stdin") ? "/dev/stdin" : "/dev/null";
  command.environment = {{protocol::trace, folder / protocol::trace_file},
                         {protocol::device_position, cat(settings_.device.position)},
                         {protocol::device_type,
                          cat(settings_.device.is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU)},
                         {protocol::any_type, "1"}};
  return command;
}

Inspection UserProgram::inspect(const Words& arguments, int out) const {
  Sources known = sources();
  CallLocator locator;
  const auto read_calls = [&](const fs::path& folder, Record& record) {
    record.sources = known;
    record.trace = read_trace(folder);
    record.trace.unknown_function = compiled_.unknown_function;
    locator.locate(record.trace, compiled_.executable, known, folder, settings_.execute);
  };

  Inspection runs;
  if (!missing_for_model(settings_)) {
    const TemporaryFolder folder(scratch_.path());
    Command command = command_for(arguments, folder.path());
    command.environment["CLTUTOR_DEVICE"] = "0";
    command.environment[protocol::launches_in_turn] = "1";
    Watching watching;
    watching.abridged = true;
    put_under_simulator(command, watching, settings_, true, folder.path());
    const Journal journal(command);
    Record& record = runs.simulated.emplace(Record{{}, settings_.execute(command)});
    read_simulation(folder.path(), true, record);
    add_kernel_files(known, journal.text_files());
    add_embedded_kernels(known, record.sightings);
    read_calls(folder.path(), record);
  }

  const TemporaryFolder folder(scratch_.path());
  Command command = command_for(arguments, folder.path());
  const bool is_recorded =
      lies_inside(compiled_.executable, scratch_.path()) && !recorder_flags().empty();
  command.environment["CLTUTOR_DEVICE"] = is_recorded ? "0" : cat(settings_.device.position);
  command.environment[protocol::device_name] = settings_.device.name;
  command.limits.cpu_seconds *= usable_cores();
  command.limits.memory_bytes = command.limits.file_bytes =
      std::numeric_limits<std::int64_t>::max();
  command.input = isatty(STDIN_FILENO) != 0 ? "/dev/null" : "/dev/stdin";
  command.echo = {out, STDERR_FILENO};
  runs.real.process = settings_.execute(command);
  read_calls(folder.path(), runs.real);
  return runs;
}

Record UserProgram::run(const Words& arguments, Model model) const {
  const TemporaryFolder folder(scratch_.path());
  Command command = command_for(arguments, folder.path());
  put_under_model(command, model, settings_, folder.path());

  const Journal journal(command);
  Record record = {{}, settings_.execute(command)};
  std::vector<SourceFile> files = journal.text_files();
  files.insert(files.end(), texts_.begin(), texts_.end());
  record.profile = read_profile(folder.path(), files);
  return record;
}

}  // namespace tutor
