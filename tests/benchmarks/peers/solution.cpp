// Runs the course's own programs, as they are, on a job.
#include <stdexcept>

#include "tests/benchmarks/peers/job.hpp"
#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"

namespace peers {
namespace {

Result run(const std::string& name, std::vector<std::string> options, const Job& job,
           const Data& input) {
  const tutor::TemporaryFolder folder;
  const bool is_array = !input.array.values.empty();
  const std::string in = folder.path() / (is_array ? "in.npy" : "in.raw");
  const std::string out = folder.path() / (is_array ? "out.npy" : "out.raw");
  is_array ? common::write_array(in, input.array) : common::write_png(in, input.picture);
  if (job.degrees != 0) {
    options.push_back(tutor::cat("--angle=", job.degrees));
  }
  if (job.filter_width != 0) {
    common::write_array(folder.path() / "filter.npy", job.filter());
    options.emplace_back("--filter=filter.npy");
  }

  options.insert(options.end(), {in, out});
  Result result = {name, kernel_ms(name, options, folder.path())};
  if (is_array) {
    result.output.array = common::read_array(out);
  } else {
    result.output.picture =
        input.picture.channels == 3 ? common::read_rgb(out) : common::read_rgba(out);
  }
  return result;
}

}  // namespace

double kernel_ms(const std::string& name, std::vector<std::string> arguments,
                 const std::string& folder) {
  arguments.insert(arguments.begin(), tutor::own_executable().parent_path() / name);
  tutor::Command command = {std::move(arguments), folder};
  command.limits.cpu_seconds = command.limits.wall_seconds = 3600;
  command.limits.memory_bytes *= 4;
  const tutor::ProcessResult process = tutor::run_process(command);
  if (!process.succeeded()) {
    throw std::runtime_error(name + " failed: " + process.err);
  }
  return std::stod(tutor::between(process.out, "kernel: ", " ms"));
}

Data run_plain(const Job& job, const Data& input, const Settings& settings) {
  return run(job.program, {settings.device_option}, job, input).output;
}

Result run_fast(const Job& job, const Data& input, const Settings& settings) {
  Result result =
      run(job.program + "_fast",
          {settings.device_option, tutor::cat("--repeat=", settings.repeats)}, job, input);
  const bool rounds = job.program == "sobel" || job.program == "convolution";
  result.tolerance = job.degrees % 90 != 0 ? 2 : rounds ? 1 : 0;
  return result;
}

}  // namespace peers
