#include "tutor/grading/feedback_page.hpp"

#include "tutor/base/text.hpp"
#include "tutor/grading/examiner.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/views/html.hpp"

namespace tutor {
namespace {

constexpr const char* style = R"(
section { border-top: 1px solid var(--line); margin-top: 2rem; }
td:nth-child(2) { text-align: right; white-space: nowrap; }
pre { white-space: pre-wrap; }
.stages { display: none; } /* The table of shares names them. */
)";

std::string score(const std::optional<double>& points, double max) {
  return points ? score_text(*points, max) : "not marked yet";
}

std::string shares_html(const Mark& mark) {
  std::string html = "<table>\n";
  for (const Share& share : mark.shares) {
    const char* colour = share.earned == share.possible ? "good"
                         : share.earned > 0             ? "warn"
                                                        : "bad";
    html += cat("<tr><td>", escape(share.name), "</td><td class=\"", colour, "\">",
                score(share.earned, share.possible), "</td><td class=\"quiet\">",
                escape(share.remark), "</td></tr>\n");
  }
  return html + "</table>\n";
}

std::string replay_html(const Gradebook& book, const Student& student,
                        const std::string& exercise) {
  const std::string own = replay_command(book.terms, exercise);
  const fs::path graded = fs::absolute(book.out.sources(exercise, student.name)).lexically_normal();
  return cat("<p>To see this in your own course folder:</p><pre>", escape(own),
             "</pre><details class=\"quiet\"><summary>For an appeal, your instructor replays the "
             "files that were graded</summary><pre>",
             escape(cat(replay_command(book.terms, exercise, own_command()), " --device ",
                        shell_quote(book.terms.device), " --from ", shell_quote(graded))),
             "</pre></details>\n");
}

std::string grade_html(const Gradebook& book, const Student& student, const Grade& grade) {
  const ExerciseReport& report = grade.outcome.report;
  std::string html =
      cat("<section><h2>", report.name, ": ", score(grade.points(), grade.mark.max), "</h2>\n");
  if (grade.overridden) {
    html += cat("<p><b>Set by your instructor:</b> ", escape(grade.overridden->reason), "</p>\n");
  } else if (!grade.doubt.empty()) {
    html += cat("<p class=\"warn\">Your instructor needs to look at this: ", escape(grade.doubt),
                ".</p>\n");
  }
  if (report.status == Status::not_started) {
    html += cat("<p>No work was found: <code>", report.name, ".cpp</code> and <code>", report.name,
                ".cl</code> are missing, or are as they were handed out.</p>\n");
  } else if (report.status != Status::skipped) {
    html += shares_html(grade.mark) + grade.outcome.html;
    html += report.findings.empty() ? "" : replay_html(book, student, report.name);
  }
  return html + "</section>\n";
}

}  // namespace

std::string feedback_page(const Gradebook& book, const Transcript& transcript) {
  const Student& student = transcript.student;
  const std::string& name = student.roster_name.empty() ? student.name : student.roster_name;
  std::string body =
      cat("<h1>", escape(name), "</h1>\n<p><b>Total: ", score(transcript.total(), book.max()),
          "</b></p>\n<p class=\"quiet\">", escape(terms_summary(book.terms)), "</p>\n");
  if (student.submission == nullptr) {
    body += "<p>Nothing was handed in.</p>\n";
  }
  for (const Grade& grade : transcript.grades) {
    body +=
        student.submission != nullptr || grade.overridden ? grade_html(book, student, grade) : "";
  }
  return html_page("Feedback for " + name, body, style);
}

}  // namespace tutor
