#include "tutor/running/batch.hpp"

#include <algorithm>
#include <cstdlib>

#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

// The strings in common/'s messages take half of the time to compile a program.
constexpr const char* brief_checks = R"(
#include <cstdlib>
#ifdef CL_CHECK_BUILD
inline void stop_unless_0(int status) { if (status != 0) std::exit(1); }
#define CL_CHECK(call) stop_unless_0(call)
#define CL_CHECK_STATUS(status, name) stop_unless_0(status)
#endif
)";

// The text inside a namespace of its own, where main is a function like any other.
std::string as_variant(const std::string& host, size_t number) {
  std::vector<std::string> lines = split(host, '\n');
  for (std::string& line : lines) {
    line = starts_with(without_spaces(line), "#include") ? "" : line;
  }
  std::string text = join(lines, "\n");
  // Only the real main may end without a return.
  const std::string code = code_only(text);
  size_t at = code.find('{', code.find("main("));
  for (int depth = 0; at < code.size(); ++at) {
    depth += code[at] == '{' ? 1 : 0;
    if (code[at] == '}' && --depth == 0) {
      text.insert(at, "return 0;");
      break;
    }
  }
  return cat("#line 1 \"variant", number, ".cpp\"\nnamespace variant", number, " {\n", text,
             "\n}\n");
}

// What stands above the last #include may be what a header goes by.
std::string directives_of(const std::string& host) {
  std::string directives;
  size_t needed = 0;
  int open_conditions = 0;
  bool wants_end = false;
  for (const std::string& line : split(host, '\n')) {
    const std::string bare = without_spaces(line);
    if (starts_with(bare, "#") && !ends_with(bare, "\\")) {
      directives += line + "\n";
      open_conditions += starts_with(bare, "#if") ? 1 : starts_with(bare, "#endif") ? -1 : 0;
      wants_end = wants_end || starts_with(bare, "#include");
      if (wants_end && open_conditions == 0) {
        needed = directives.size();
        wants_end = false;
      }
    }
  }
  return directives.substr(0, needed);
}

}  // namespace

bool can_run_batches(const Settings& settings) {
  return !installation().recorder_flags.empty() && !missing_for_model(settings);
}

Batch::Batch(const Program& original, std::vector<Sources> variants)
    : original_(original),
      variants_(std::move(variants)),
      compiles_(variants_.size(), !original.compiled().executable.empty()),
      uncached_(original.settings()) {
  uncached_.cache_dir.clear();
  if (std::any_of(variants_.begin(), variants_.end(), [&](const Sources& variant) {
        return variant.host.text != original.sources().host.text;
      })) {
    compile_hosts();
  }
}

// Those that the compiler complains of are left out, and it is asked again.
void Batch::compile_hosts() {
  constexpr int most_tries = 4;
  compiles_.assign(variants_.size(), true);
  for (int tries = 0; tries < most_tries; ++tries) {
    Sources all = original_.sources();
    all.host = {"variants.cpp", {}, directives_of(all.host.text) + brief_checks};
    std::string cases;
    for (size_t i = 0; i < variants_.size(); ++i) {
      if (compiles_[i]) {  // Each ends its process, whose memory it may have spoilt.
        all.host.text += as_variant(variants_[i].host.text, i);
        cases += cat("case ", i, ": std::exit(reinterpret_cast<int (*)(int, char**)>(variant", i,
                     "::main)(count, words));\n");
      }
    }
    if (cases.empty()) {
      return;
    }
    all.host.text += cat("#line 1 \"variants.cpp\"\nint main(int count, char** words) {\n",
                         "switch (std::atoi(std::getenv(\"", protocol::batch_run, "\"))) {\n",
                         cases, "}\nreturn 1;\n}\n");
    joined_ = std::make_unique<Program>(all, uncached_);
    if (!joined_->compiled().executable.empty()) {
      return;
    }
    for (size_t i = 0; i < variants_.size(); ++i) {
      compiles_[i] =
          compiles_[i] && !contains(joined_->compiled().compiler.err, cat("variant", i, ".cpp:"));
    }
  }
  compiles_.assign(variants_.size(), false);
}

void Batch::run(const std::vector<size_t>& chosen, const std::vector<std::string>& arguments,
                const Conditions& conditions, const Prepare& prepare,
                const Collect& collect) const {
  std::vector<size_t> runs;
  std::copy_if(chosen.begin(), chosen.end(), std::back_inserter(runs),
               [&](size_t i) { return compiles_[i]; });
  if (runs.empty()) {
    return;
  }
  const Program& program = joined_ ? *joined_ : original_;
  const TemporaryFolder folder = program.make_folder();
  Command command = program.prepare(arguments, folder.path(), conditions);
  for (const size_t i : runs) {
    write_kernels(variants_[i], folder.path() / cat(i));
    prepare(i, folder.path() / cat(i));
    command.environment[protocol::batch] += cat(i, " ");
  }
  command.limits.cpu_seconds *= static_cast<int>(runs.size());
  // Each run leaves its record in its own folder.
  command.environment[protocol::trace] = protocol::trace_file;
  simulator::Options options = conditions.simulated.value_or(SimulatorSetup());
  options.events_path = simulator::events_file;
  command.environment[simulator::options_variable] = to_record(options);

  const std::vector<std::string> endings = split(program.settings().execute(command).out, '\n');
  for (size_t turn = 0; turn < std::min(runs.size(), endings.size()); ++turn) {
    const fs::path own = folder.path() / cat(runs[turn]);
    const int code = std::atoi(endings[turn].c_str());
    Record record = {variants_[runs[turn]],
                     {code < 0 ? Ending::signalled : Ending::exited, std::abs(code)},
                     read_trace(own)};
    read_simulation(own, true, record);
    collect(runs[turn], own, std::move(record));
  }
}

}  // namespace tutor
