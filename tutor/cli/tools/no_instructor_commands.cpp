// Is linked in place of cli/instructor/, where the instructor's commands are not built.
#include "tutor/cli/commands.hpp"
#include "tutor/course/course.hpp"

namespace tutor {

void add_instructor_commands(CommandLine& line) {
#ifdef CLTUTOR_LACKS_ICU
  add_refused_instructor_commands(line, [] {
    throw std::runtime_error(
        "This cltutor was built without ICU, which the instructor's commands need. Run ./cltutor "
        "setup, or install libicu-dev and build again.");
  });
#else
  add_refused_instructor_commands(line, refuse_in_handout);
#endif
}

}  // namespace tutor
