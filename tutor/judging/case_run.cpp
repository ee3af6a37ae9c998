#include "tutor/judging/case_run.hpp"

namespace tutor {

Run run_case(const Program& program, const Case& test, const Conditions& conditions,
             const std::optional<LargeFiles>& large) {
  const TemporaryFolder temporary = program.make_folder();
  const fs::path& folder = temporary.path();
  test.write_inputs(folder);
  if (large) {
    large->write_input(folder / test.inputs[0].name);
  }
  Run run = {program.run(test.arguments(), folder, conditions)};

  const fs::path path = folder / test.output_file();
  std::error_code ignored;
  if (!fs::is_regular_file(fs::symlink_status(path, ignored))) {
    run.output_problem =
        cat("it did not write ", test.output_file(), ", the last path on its command line");
  } else if (run.process.succeeded()) {
    try {
      run.output = large ? large->read_output(path) : test.output->read(path);
    } catch (const std::exception& failure) {
      run.output_problem =
          "its output cannot be read: " + replace_all(failure.what(), folder.string() + "/", "");
    }
  }
  return run;
}

Finding missing_output(const Run& run) {
  return {Kind::wrong_output,
          Cause::no_output_file,
          {run.sources.host.name, 0},
          cat("The program ended without an error, but ", run.output_problem, ".")};
}

}  // namespace tutor
