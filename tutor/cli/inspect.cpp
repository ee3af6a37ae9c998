#include <unistd.h>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/program/findings.hpp"
#include "tutor/analysis/program/inspection.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/report/documents/json.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

ExerciseReport inspect(const UserProgram& program, const ProgramOptions& options,
                       const Settings& settings) {
  if (program.compiled().executable.empty()) {
    ExerciseReport report;
    report.findings = {explain_compile_error(program.sources(), program.compiled().compiler)};
    finish(report.findings, program.sources());
    return report;
  }
  return report_inspection(
      program.inspect(options.arguments, options.json ? STDERR_FILENO : STDOUT_FILENO),
      missing_for_model(settings).value_or(""), settings.timeout_seconds);
}

}  // namespace

int run_inspect(const ProgramOptions& options) {
  const Settings settings = options.machine.settings();
  const UserProgram program({options.subjects.begin(), options.subjects.end()}, options.flags,
                            settings, true);
  print(options.json ? "" : paint(Colour::dim, cat("Inspecting on ", settings.device.name)) + "\n");
  ExerciseReport report = inspect(program, options, settings);
  report.name = printable(fs::path(program.sources().host.name).stem().string());
  print(options.json ? report_json({settings.device.name, settings.seed, {report}})
                     : "\n" + report_text(report, "", Detail::all));
  if (!options.json && report.status == Status::passed) {
    print(paragraph("No mistake was found. Whether the results are right was not judged."));
  }
  return report.status == Status::passed ? 0 : 1;
}

}  // namespace tutor
