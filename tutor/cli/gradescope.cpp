#include "tutor/handout/gradescope.hpp"

#include "tutor/base/text.hpp"
#include "tutor/cli/kit.hpp"
#include "tutor/grading/autograde.hpp"
#include "tutor/views/terminal.hpp"

namespace tutor {

int run_gradescope(const GradescopeOptions& options) {
  const Terms terms = write_autograder(instructors_course(), options.choices, options.zip);
  print(paragraph(cat(short_path(options.zip), " grades ", join(terms.exercises, ", "),
                      " with seed ", terms.seed,
                      ". Upload it as the assignment's autograder. It holds the solutions, so "
                      "keep it from students.")));
  return 0;
}

int run_autograde(const std::string& root) {
  autograde(instructors_course(), fs::absolute(root));
  return 0;
}

}  // namespace tutor
