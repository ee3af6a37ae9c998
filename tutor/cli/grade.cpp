#include <cstdio>
#include <cstdlib>

#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/cli/kit.hpp"
#include "tutor/grading/progress_bar.hpp"
#include "tutor/grading/publish.hpp"
#include "tutor/grading/queue.hpp"
#include "tutor/grading/setup.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/views/terminal.hpp"

namespace tutor {
namespace {

void say(const std::string& line) {
  print(line + "\n");
}

struct Shard {
  size_t number = 1;
  size_t count = 1;
};

Shard parse_shard(const std::string& text) {
  Shard shard;
  if (!text.empty() && (std::sscanf(text.c_str(), "%6zu/%6zu", &shard.number, &shard.count) != 2 ||
                        text != cat(shard.number, "/", shard.count) || shard.number < 1 ||
                        shard.number > shard.count)) {
    throw common::UsageError(
        cat("--shard takes I/N with I from 1 to N, such as 2/8, not ", text, "."));
  }
  return shard;
}

SandboxPolicy working_sandbox(const Course& course, const GradeOptions& options) {
  SandboxPolicy policy;
  policy.isolation = options.no_sandbox ? Isolation::none : Isolation::bubblewrap;
  policy.visible.assign(options.visible.begin(), options.visible.end());
  if (const char* conda = std::getenv("CONDA_PREFIX");
      conda != nullptr && *conda != '\0' && lies_inside(installation().compiler, conda)) {
    policy.visible.emplace_back(conda);
  }
  policy.secret = secrets_of(course);
  policy.secret.insert(policy.secret.end(),
                       {fs::absolute(options.submissions), fs::absolute(options.out)});
  if (const std::optional<std::string> problem = sandbox_problem(policy)) {
    throw std::runtime_error(
        cat("Nothing was graded, as there is no working sandbox: ", *problem,
            "\ndocs/instructors.md says how to mend that. With --no-sandbox, students' programs "
            "run with all your rights."));
  }
  return policy;
}

struct Job {
  const Student* student;
  std::vector<Exercise> exercises;
};

void run_jobs(const Course& course, const Gradebook& book, const std::vector<Job>& jobs,
              const SandboxPolicy& policy, int threads) {
  const Examiner examiner(course, book.terms, choose_device(book.terms.device), policy);
  say("Checking the solutions first.");
  parallel_for(book.rubrics.size(), threads,
               [&](size_t i) { examiner.require_solution_passes(book.rubrics[i]); });
  ProgressBar progress(jobs.size());
  parallel_for(jobs.size(), threads, [&](size_t i) {
    grade_queued(course, book, examiner, *jobs[i].student, jobs[i].exercises);
    progress.advance(jobs[i].student->name);
  });
}

void grade_students(const Course& course, const Gradebook& book,
                    const std::vector<const Student*>& students, const SandboxPolicy& policy,
                    const GradeOptions& options) {
  std::vector<Job> jobs;
  for (const Student* student : students) {
    throw_if_interrupted();
    std::vector<Exercise> queued = enqueue(course, book, *student, !options.only.empty());
    if (!queued.empty()) {
      jobs.push_back({student, std::move(queued)});
    }
  }
  say(cat(count_of(students.size(), "submission"), ", ", jobs.size(),
          " with new work to check, on ", book.terms.device, " with seed ", book.terms.seed, "."));
  if (!jobs.empty()) {
    run_jobs(course, book, jobs, policy, options.jobs);
  }
}

void show_change(const Transcript& before, const Transcript& after) {
  const auto line = [](const std::string& name, std::optional<double> old_points,
                       std::optional<double> points) {
    const auto text = [](std::optional<double> any) { return any ? points_text(*any) : "no mark"; };
    say(cat("  ", name, ": ", text(old_points),
            old_points == points ? ", unchanged" : " -> " + text(points)));
  };
  say(after.student.name);
  for (size_t i = 0; i < after.grades.size(); ++i) {
    line(after.grades[i].outcome.report.name + (after.grades[i].overridden ? " (overridden)" : ""),
         before.grades[i].points(), after.grades[i].points());
  }
  line("total", before.total(), after.total());
}

const Student& student_to_regrade(const Gradebook& book, const std::string& wanted) {
  const std::optional<Terms> earlier = read_terms(book.out.terms());
  if (earlier && (earlier->seed != book.terms.seed || earlier->device != book.terms.device ||
                  earlier->timeout_seconds != book.terms.timeout_seconds)) {
    throw common::UsageError(
        "--only cannot change the seed, the device or the time limit, as a class is graded alike.");
  }
  const Student& student = find_student(book.students, wanted);
  if (student.submission == nullptr) {
    throw common::UsageError(cat(student.name, " has handed in nothing to grade."));
  }
  return student;
}

void show_published(const Gradebook& book, const std::vector<std::string>& strays) {
  const std::vector<std::string> attention = publish(book, strays);
  if (!attention.empty()) {
    say("Needing attention:\n  " + join(attention, "\n  "));
  }
  say(cat("Marks:    ", short_path(book.out.grades()), "\nClass:    ",
          short_path(book.out.class_page()), "\nFeedback: ", short_path(book.out.feedback_dir())));
}

}  // namespace

int run_grade(const GradeOptions& options) {
  const Shard shard = parse_shard(options.shard);
  const Course course = instructors_course();
  const Download download(course, options.submissions, options.out);
  if (download.submissions().empty()) {
    throw std::runtime_error(cat(options.submissions,
                                 " holds no submissions. It should have a "
                                 "folder or an archive for each student."));
  }
  Gradebook book = open_gradebook(course, {options.out}, options.choices, download.submissions());
  const Student* only = options.only.empty() ? nullptr : &student_to_regrade(book, options.only);
  const SandboxPolicy policy = working_sandbox(course, options);
  store_setup(course, options.choices, book);
  if (book.has_default_rubric) {
    say(cat("No --rubric was given, so the default is used. It is in ",
            short_path(book.out.rubric()), "."));
  }

  if (only != nullptr) {
    const Transcript before = book.transcript(*only);
    grade_students(course, book, {only}, policy, options);
    show_change(before, book.transcript(*only));
  } else {
    std::vector<const Student*> students;
    size_t position = 0;
    for (const Student& student : book.students) {
      if (student.submission != nullptr && position++ % shard.count + 1 == shard.number) {
        students.push_back(&student);
      }
    }
    grade_students(course, book, students, policy, options);
  }

  if (options.shard.empty()) {
    show_published(book, download.strays());
  } else {
    say(cat("Shard ", options.shard,
            " is done. Once all are, run this without --shard for the marks."));
  }
  return 0;
}

}  // namespace tutor
