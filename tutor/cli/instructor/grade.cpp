#include <cstdio>
#include <list>
#include <set>

#include "common/check.hpp"
#include "tutor/base/text.hpp"
#include "tutor/cli/instructor/commands.hpp"
#include "tutor/instructor/grading/progress_bar.hpp"
#include "tutor/instructor/grading/publish.hpp"
#include "tutor/instructor/grading/queue.hpp"
#include "tutor/instructor/grading/setup.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/installation.hpp"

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
  if (const std::string conda = variable("CONDA_PREFIX");
      !conda.empty() && lies_inside(installation().compiler, conda)) {
    policy.visible.emplace_back(conda);
  }
  if (const fs::path oclgrind = user_oclgrind_dir(); !oclgrind.empty()) {
    policy.visible.push_back(oclgrind);
  }
  policy.secret = secrets_of(course);
  policy.secret.push_back(fs::absolute(options.out));
  for (const std::string& download : options.downloads) {
    policy.secret.push_back(fs::absolute(download));
  }
  if (const std::optional<std::string> problem = sandbox_problem(policy)) {
    throw std::runtime_error(
        cat("Nothing was graded, as there is no working sandbox: ", *problem,
            "\ndocs/instructors.md says how to fix that. With --no-sandbox, students' programs "
            "run with all your rights."));
  }
  return policy;
}

struct Job {
  const Submission* submission;
  std::vector<Exercise> exercises;
};

void run_jobs(const Course& course, const Gradebook& book, const std::vector<Job>& jobs,
              const SandboxPolicy& policy, const GradeOptions& options) {
  Examiner examiner(course, book.terms, choose_device(book.terms.device), policy);
  say("Checking the tools and the solutions first.");
  examiner.require_working_tools();
  parallel_for(book.rubrics.size(), options.jobs,
               [&](size_t i) { examiner.require_solution_passes(book.rubrics[i]); });
  ProgressBar progress(jobs.size());
  parallel_for(jobs.size(), options.jobs, [&](size_t i) {
    grade_queued(course, book, examiner, *jobs[i].submission, jobs[i].exercises);
    progress.advance(jobs[i].submission->student);
  });
}

void grade_students(const Course& course, const Gradebook& book,
                    const std::vector<const Submission*>& submissions, const SandboxPolicy& policy,
                    const GradeOptions& options) {
  const Redo redo = !options.only.empty() ? Redo::all
                    : options.regrade     ? Redo::of_other_builds
                                          : Redo::none;
  std::vector<Job> jobs;
  for (const Submission* submission : submissions) {
    throw_if_interrupted();
    std::vector<Exercise> queued = enqueue(course, book, *submission, redo);
    if (!queued.empty()) {
      jobs.push_back({submission, std::move(queued)});
    }
  }
  say(cat(count_of(submissions.size(), "submission"), ", ", jobs.size(),
          " with new work to check, on ", book.terms.device, " with seed ", book.terms.seed, "."));
  if (!jobs.empty()) {
    run_jobs(course, book, jobs, policy, options);
  }
}

const Student& student_to_regrade(const Gradebook& book, const std::string& wanted) {
  const std::optional<Terms> earlier = read_terms(book.out.terms());
  if (earlier && (earlier->seed != book.terms.seed || earlier->device != book.terms.device ||
                  earlier->target != book.terms.target ||
                  earlier->timeout_seconds != book.terms.timeout_seconds)) {
    throw common::UsageError(
        "--only cannot change the seed, the device, the kernel or the time limit, as a class is "
        "graded alike.");
  }
  const Student& student = *find_students(book.students, wanted).front();
  if (!student.submission) {
    throw common::UsageError(cat(student.name, " has handed in nothing to grade."));
  }
  return student;
}

// Returns the exit code.
int show_published(const Gradebook& book, const Published& published, bool was_regraded) {
  if (!published.changes.empty()) {
    say("Changed:\n  " + join(published.changes, "\n  "));
  } else if (was_regraded) {
    say("No mark has changed.");
  }
  if (published.from_other_builds > 0) {
    print(paragraph(cat("Another version of cltutor or its tools gave ",
                        count_of(published.from_other_builds, "mark"),
                        " here. --regrade grades that work again, and lists what changes.")));
  }
  if (!published.attention.empty()) {
    say("Needing attention:\n  " + join(published.attention, "\n  "));
  }
  say(cat("Marks:    ", short_path(book.out.grades()), "\nClass:    ",
          short_path(book.out.class_page()), "\nFeedback: ", short_path(book.out.feedback_dir())));
  for (const fs::path& file : {book.out.upload(), book.out.feedback_zip()}) {
    print(fs::exists(file) ? cat("Upload:   ", short_path(file), "\n") : "");
  }
  if (published.roster_may_be_stale) {
    print(paragraph(
        "This roster has made an upload.csv before. If you have uploaded that, or anybody has "
        "marked since, download a new worksheet or export first, and grade again with --roster. "
        "From an old one, Moodle skips every mark that has changed, and Canvas undoes later "
        "ones."));
  }
  if (!published.no_upload.empty()) {
    print(paragraph("There is no upload.csv. " + published.no_upload));
  }
  return published.no_upload.empty() ? 0 : 1;
}

// `opened` keeps what was unpacked.
std::vector<Delivery> open_downloads(const Course& course, const GradeOptions& options,
                                     std::list<Download>& opened) {
  const Roster roster = roster_for({options.out}, options.choices);
  const Familiarity familiarity = [&](const Owner& owner) { return roster.knows(owner); };
  std::vector<Delivery> deliveries;
  for (const std::string& path : options.downloads) {
    for (const char* written : {"sources", "skeletons", "results", "feedback", "feedback.zip"}) {
      if (lies_inside(path, fs::path(options.out) / written) && is_graded_folder(options.out)) {
        throw common::UsageError(cat(path, " is part of what grade writes into ", options.out,
                                     ". Copy it elsewhere, or give --out another folder."));
      }
    }
    const Download& download =
        opened.emplace_back(course, path, options.out, options.only, familiarity);
    if (download.submissions().empty()) {
      throw std::runtime_error(
          cat(path, " holds no submissions. ",
              is_graded_folder(path) ? "It is what an earlier grade wrote."
                                     : "It should have a folder or an archive for each student."));
    }
    deliveries.push_back({fs::canonical(path), download.submissions(), download.strays()});
  }
  return deliveries;
}

// A group's comes once.
std::vector<const Submission*> submissions_in(const Gradebook& book, Shard shard) {
  std::vector<const Submission*> chosen;
  std::set<std::string> seen;
  for (const Student& student : book.students) {
    if (student.submission && seen.insert(student.submission->student).second &&
        (seen.size() - 1) % shard.count + 1 == shard.number) {
      chosen.push_back(&*student.submission);
    }
  }
  return chosen;
}

}  // namespace

int run_grade(const GradeOptions& options) {
  const Shard shard = parse_shard(options.shard);
  const Course course =
      instructors_course(read_terms(OutFolder{options.out}.terms()).value_or(Terms()).course);
  std::list<Download> downloads;
  Gradebook book = open_gradebook(course, {options.out}, options.choices,
                                  open_downloads(course, options, downloads));
  const Student* only = options.only.empty() ? nullptr : &student_to_regrade(book, options.only);
  const SandboxPolicy policy = working_sandbox(course, options);
  note_overridden_work(course, book);  // The instructor saw the work from before this download.
  store_setup(course, options.choices, book);
  std::for_each(book.news.begin(), book.news.end(), say);

  grade_students(course, book,
                 only != nullptr ? std::vector{&*only->submission} : submissions_in(book, shard),
                 policy, options);
  if (!options.shard.empty()) {
    say(cat("Shard ", options.shard,
            " is done. Once all are, run this without --shard for the marks."));
    return 0;
  }
  note_overridden_work(course, book);
  write_register(book.out, book.known);
  return show_published(book, publish(course, book), only != nullptr || options.regrade);
}

}  // namespace tutor
