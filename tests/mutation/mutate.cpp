// mutate NAME [gpu|cpu]: lists the small edits of a solution's tasks with which it still passes.
#include "common/check.hpp"
#include "tests/course.hpp"
#include "tutor/instructor/authoring/survivors.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/batch.hpp"

int main(int argc, char** argv) try {
  using namespace tutor;
  if (argc != 2 && argc != 3) {
    throw common::UsageError("usage: mutate NAME [gpu|cpu]");
  }
  const Exercise& exercise = the_course().find(argv[1]);
  Settings settings = {choose_device("")};
  settings.cache_dir = user_cache_dir();
  settings.pose_as_gpu = argc == 3 && argv[2] == std::string("gpu");
  if (!can_run_batches(settings)) {
    print("This needs Oclgrind, and the tutor's plugin for it.\n");
    return skipped_test;
  }
  const Mutation mutation = find_survivors(
      the_course(), exercise, the_course().spec(exercise, settings.seed), settings, SIZE_MAX);
  print(cat(changes_text(mutation.survivors), exercise.name, ": ", mutation.survivors.size(),
            " of ", mutation.tried, " mutants survive.\n"));
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
