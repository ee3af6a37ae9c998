#include "tutor/handout/gradescope.hpp"

#include "tutor/grading/autograde.hpp"
#include "tutor/handout/course_tree.hpp"

namespace tutor {

Terms write_autograder(const Course& course, const Choices& choices, const fs::path& zip) {
  const Rubric rubric = choose_rubric(course, choices.rubric);
  const std::vector<Exercise> exercises =
      course.select(choices.exercises.empty() ? rubric.exercises() : choices.exercises);
  Terms terms = new_terms(choices, rubric.resolve(course, exercises));

  FileTree tree = tutor_tree(course, exercises);
  for (const Exercise& exercise : exercises) {
    add_from_course(course, fs::path("solutions") / exercise.folder, tree);
  }
  tree["rubric.txt"] = {terms.rubric};
  FileTree files = {{autograder_terms, {terms_text(terms)}}};
  for (auto& [path, contents] : tree) {
    files["course" / path] = std::move(contents);
  }
  for (const char* script : {"setup.sh", "run_autograder"}) {
    files[script] = {read_template(course, script), true};
  }
  write_zip(zip, files);
  close_to_others(zip);
  return terms;
}

}  // namespace tutor
