#include "tutor/instructor/platforms/gradescope.hpp"

#include "tutor/base/text.hpp"
#include "tutor/cli/instructor/commands.hpp"
#include "tutor/report/terminal.hpp"

namespace tutor {

int run_gradescope(const GradescopeOptions& options) {
  const Course course = instructors_course();
  const Terms terms = write_autograder(course, options.choices, options.minutes, options.zip);
  print(paragraph(cat(short_path(options.zip), " grades ", join(terms.exercises, ", "),
                      terms.varies_seed ? ", with a fresh seed for each submission"
                                        : cat(" with seed ", terms.seed),
                      ". Upload it as the assignment's autograder. It holds the solutions, so "
                      "keep it from students.")));
  const int needed = minutes_needed(course.select(terms.exercises));
  print(paragraph(cat("On half a core, allow it ", count_of(needed, "minute"),
                      " for each submission. It stops in time for a limit of ", options.minutes,
                      needed > options.minutes
                          ? ", so raise the limit on Gradescope, and give that to --minutes."
                          : ".")));
  return 0;
}

int run_autograde(const AutogradeOptions& options) {
  (options.solutions ? check_autograder : autograde)(instructors_course(),
                                                     fs::absolute(options.root));
  return 0;
}

}  // namespace tutor
