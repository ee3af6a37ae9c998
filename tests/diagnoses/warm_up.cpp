#include "tests/diagnoses/warm_up.hpp"

#include <algorithm>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "common/check.hpp"
#include "tutor/base/memo.hpp"
#include "tutor/judging/case_run.hpp"

namespace diagnoses {
namespace {

using namespace tutor;

std::string build_options(const Course& course, const Exercise& exercise, Settings settings,
                          bool as_gpu) {
  settings.pose_as_gpu = as_gpu;
  const Spec spec = course.spec(exercise, settings.seed);
  const auto stage = std::find_if(spec.stages.begin(), spec.stages.end(),
                                  [](const Stage& any) { return !any.cases.empty(); });
  const Run run = run_case(Program(solution_sources(course, exercise), settings), stage->cases[0]);
  const Call* build = run.trace.first_successful("clBuildProgram");
  return (build != nullptr ? build->get(field::options) : "") + protocol::added_build_options;
}

}  // namespace

void warm_up_driver(const Course& course, const Exercise& exercise,
                    const std::vector<Variant>& variants, const Settings& settings) {
  if (variants.size() < 2 || settings.device.is_gpu) {
    return;
  }
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &settings.device.id, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  Memo<std::string> options;
  for (const Variant& variant : variants) {
    const bool as_gpu = variant.poses_as_gpu.value_or(true);
    const std::string& flags =
        options.get(cat(as_gpu), [&] { return build_options(course, exercise, settings, as_gpu); });
    const char* source = variant.sources.kernel.text.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
    if (status == CL_SUCCESS) {
      clBuildProgram(program, 0, nullptr, flags.c_str(), nullptr,
                     nullptr);  // Some are meant to fail.
      CL_CHECK(clReleaseProgram(program));
    }
  }
  CL_CHECK(clReleaseContext(context));
#ifdef __GLIBC__
  malloc_trim(0);  // Or each later fork() copies the page tables of what the compiler has freed.
#endif
}

}  // namespace diagnoses
