// count_kernels [EXERCISE]: profiles the kernels of gpu_kernels.csv, and stores their counts there.
#include "common/check.hpp"
#include "tests/speed/gpu_kernels.hpp"
#include "tutor/judging/profiling.hpp"
#include "tutor/report/terminal.hpp"

using namespace tutor;

int main(int argc, char** argv) try {
  const Course course = load_course(installation().course_root);
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  if (const std::optional<std::string> missing = missing_for_model(settings)) {
    throw std::runtime_error(*missing);
  }
  std::string text = read_bytes(course.root / gpu_kernels_file);
  text = text.substr(0, text.find("\nexercise,")) + "\nexercise,kernel,mistake,ms,solution_ms";
  for (const Measure measure : all_measures()) {
    text += "," + to_string(measure);
  }
  for (GpuKernel kernel : gpu_kernels(course)) {
    if (argc < 2 || kernel.exercise() == argv[1]) {
      kernel.cells.resize(GpuKernel::first_count);
      append(kernel.cells, counts_of(kernel, course, settings));
      print(join(kernel.cells, ",") + "\n");
    }
    text += "\n" + join(kernel.cells, ",");
  }
  write_bytes(course.root / gpu_kernels_file, text + "\n");
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
