// The manual's plan for a term.
#include <cmath>

#include "tests/grading/support.hpp"
#include "tutor/course/skeleton.hpp"

namespace tutor {
namespace {

TEST(Plan, HasEveryExerciseWithTheHoursThatItsSizeSuggests) {
  const std::string manual = read_bytes(SOURCE_DIR "/docs/instructors.md");
  for (const Exercise& exercise : the_course().exercises) {
    const Sources sources = solution(exercise.name);
    const double lines = lines_asked_for(sources.host.text) + lines_asked_for(sources.kernel.text);
    const std::string entry = cat("`", exercise.name, "` (", std::lround(1 + lines / 8), ")");
    EXPECT_TRUE(contains(manual, entry)) << entry;
  }
}

}  // namespace
}  // namespace tutor
