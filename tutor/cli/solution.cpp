#include <iostream>

#include "tutor/cli/commands.hpp"
#include "tutor/course/skeleton.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/student/progress.hpp"
#include "tutor/student/workspace.hpp"

namespace tutor {
namespace {

bool agrees(const std::string& question) {
  print(question + " [y/N] ");
  std::string answer;
  std::getline(std::cin, answer);
  return starts_with(trim(answer), "y") || starts_with(trim(answer), "Y");
}

std::string difference(const SourceFile& own, const SourceFile& model, int context_lines) {
  const TemporaryFolder folder;
  write_bytes(folder.path() / "own", without_markers(own.text));
  write_bytes(folder.path() / "model", without_markers(model.text));
  const ProcessResult diff =
      run_process({{"diff", "-b", "-U", cat(context_lines), "own", "model"}, folder.path()});
  if (diff.ending != Ending::exited || diff.code > 1) {
    throw std::runtime_error("diff failed: " + diff.err);
  }
  const std::vector<std::string> lines = split(diff.out, '\n');
  std::string text =
      paint(Colour::bold, model.name) + (lines.empty() ? ": yours is the same.\n" : "\n");
  for (size_t i = 2; i < lines.size(); ++i) {  // The first two name the files.
    const std::string line = printable(lines[i]);
    text += line[0] == '-'   ? paint(Colour::red, line)
            : line[0] == '+' ? paint(Colour::green, line)
            : line[0] == '@' ? paint(Colour::dim, "...")
                             : line;
    text += "\n";
  }
  return text + "\n";
}

}  // namespace

int run_solution(const std::string& name, bool without_asking) {
  const Course course = student_course();
  const Exercise& exercise = course.find(name);
  const Sources model = solution_sources(course, exercise);
  const bool has_passed = load_progress(course)[exercise.name].status == "passed";
  if (!has_passed && !without_asking &&
      !agrees(
          cat("You have not passed ", exercise.name, " yet. Show the solution all the same?"))) {
    print(cat("\nFor a nudge instead: ", own_command(), " hint ", exercise.name, "\n"));
    return 1;
  }
  const Sources own = own_sources(course, exercise);
  print(cat(paint(Colour::red, "- only in yours"), "   ",
            paint(Colour::green, "+ only in the solution"), "\n\n",
            difference(own.host, model.host, 3), difference(own.kernel, model.kernel, 200),
            "The solution's files are in ", short_path(course.solution_dir(exercise)), ".\n"));
  return 0;
}

}  // namespace tutor
