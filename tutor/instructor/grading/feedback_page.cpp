// What one student is told about their marks.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/examiner.hpp"
#include "tutor/instructor/grading/publish.hpp"
#include "tutor/report/documents/html.hpp"
#include "tutor/running/installation.hpp"

namespace tutor {
namespace {

constexpr const char* feedback_style = R"(
section { border-top: 1px solid var(--line); margin-top: 2rem; }
td:nth-child(2) { text-align: right; white-space: nowrap; }
pre { white-space: pre-wrap; }
.listing { font-size: 0.85em; }
.listing i { display: inline-block; width: 3em; font-style: normal; opacity: 0.5; user-select: none; }
.listing mark { background: #f59e0b33; color: inherit; }
.listing b { display: block; margin: 0.2em 0 0.2em 3em; font-family: system-ui, sans-serif; }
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

std::string steps_html(double start, const std::vector<Step>& steps,
                       const std::vector<std::string>& comments) {
  std::string html;
  for (const Step& step : steps) {
    html += cat("<li>", escape(step.what), ": ", points_text(std::exchange(start, step.points)),
                " &rarr; <b>", points_text(step.points), "</b></li>\n");
  }
  html = html.empty() ? "" : cat("<ul>", html, "</ul>\n");
  for (const std::string& comment : comments) {
    html += cat("<p><b>Your instructor writes:</b> ", escape(comment), "</p>\n");
  }
  return html;
}

std::string listing_html(const std::string& name, const std::string& text,
                         const Findings& findings) {
  std::map<int, std::string> remarks;
  for (const Finding& finding : findings) {
    if (finding.where.file == name) {
      remarks[finding.where.line] += cat("<b class=\"", is_error(finding.kind) ? "bad" : "warn",
                                         "\">", escape(finding.message), "</b>");
    }
  }
  std::string html = cat("<details", remarks.empty() ? "" : " open", "><summary>", escape(name),
                         "</summary><pre class=\"listing\">");
  html += remarks[0];
  int number = 0;
  for (const std::string& line : split(printable(text), '\n')) {
    const auto remark = remarks.find(++number);
    html += cat("<i>", number, "</i>",
                remark == remarks.end() ? escape(line) + "\n"
                                        : cat("<mark>", escape(line), "</mark>\n", remark->second));
  }
  return html + "</pre></details>\n";
}

std::string sources_html(const fs::path& folder, const Findings& findings) {
  std::map<std::string, std::string> listings;
  std::error_code none;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder, none)) {
    if (const std::string name = file.path().lexically_relative(folder); file.is_regular_file()) {
      listings[name] = listing_html(name, read_bytes(file), findings);
    }
  }
  std::string html = listings.empty() ? "" : "<h3>What was graded</h3>\n";
  for (const auto& [name, listing] : listings) {
    html += listing;
  }
  return html;
}

std::string replay_html(const Gradebook& book, const Student& student, const Grade& grade) {
  const ExerciseReport& report = grade.outcome.report;
  const std::string own = cat("<p>To see this in your own course folder:</p><pre>",
                              escape(replay_command(book.terms, report)), "</pre>");
  const fs::path graded = book.out.sources(report.name, student.submission->student);
  return cat(grade.can_be_replayed ? own : "",
             "<details class=\"quiet\"><summary>For an appeal, your instructor replays the "
             "files that were graded, with the folder of the marks for MARKS</summary><pre>",
             escape(cat(replay_command(book.terms, report, own_command()),
                        grade.can_be_replayed ? "" : " --course DIR", " --device ",
                        shell_quote(book.terms.device), " --from MARKS/",
                        shell_quote(graded.lexically_relative(book.out.root)))),
             "</pre></details>\n");
}

// A compiler's or a program's words may name any of the folders that grading has used.
std::string without_our_folders(const Gradebook& book, const std::string& html) {
  std::set<std::string> folders;  // A folder sorts before those that it holds.
  for (const fs::path& folder :
       {book.out.root, installation().course_root, installation().library_dir,
        fs::path(book.terms.course), fs::temp_directory_path(), fs::path(variable("HOME"))}) {
    for (const fs::path& path :
         folder.empty()
             ? std::vector<fs::path>()
             : std::vector{fs::absolute(folder), fs::weakly_canonical(fs::absolute(folder))}) {
      folders.insert(escape((path / "").lexically_normal()));
    }
  }
  folders.erase("/");
  std::string clean;
  for (size_t start = 0; start < html.size();) {  // A picture's bytes lie inside a tag.
    const size_t tag = std::min(html.find('<', start), html.size());
    const size_t end = std::min(html.find('>', tag), html.size());
    std::string text = html.substr(start, tag - start);
    for (auto folder = folders.rbegin(); folder != folders.rend(); ++folder) {
      text = replace_all(text, *folder, "");
    }
    clean += text + html.substr(tag, end - tag);
    start = end;
  }
  return clean;
}

std::string grade_html(const Gradebook& book, const Student& student, const Grade& grade) {
  const ExerciseReport& report = grade.outcome.report;
  std::string html =
      cat("<section><h2>", report.name, ": ", score(grade.points(), grade.mark.max), "</h2>\n");
  if (!grade.flag.empty() && student.submission) {
    html += cat("<p class=\"warn\">Your instructor needs to look at this: ", escape(grade.flag),
                ".</p>\n");
  }
  const std::string steps = steps_html(grade.mark.sum(), grade.steps, grade.comments);
  if (report.status == Status::not_started) {
    html += cat("<p>No work was found: <code>", report.name, ".cpp</code> and <code>", report.name,
                ".cl</code> are missing, or are as they were handed out.</p>\n", steps);
  } else if (report.status == Status::skipped) {
    html += steps;
  } else {
    html += grade.is_from_other_build ? "<p class=\"quiet\">This mark stands as an earlier version "
                                        "of the grader gave it.</p>\n"
                                      : "";
    html += shares_html(grade.mark) + steps + grade.outcome.html;
    html +=
        sources_html(book.out.sources(report.name, student.submission->student), report.findings);
    html += report.findings.empty() ? "" : replay_html(book, student, grade);
  }
  return html + "</section>\n";
}

std::string page_for(const Gradebook& book, const Transcript& transcript,
                     const std::string& preface) {
  const Student& student = transcript.student;
  const std::string& name = student.person ? student.person->name : student.name;
  std::string body =
      cat("<h1>", escape(name), "</h1>\n<p><b>Total: ", score(transcript.total(), book.max()),
          "</b></p>\n<p class=\"quiet\">", escape(terms_summary(book.terms)), "</p>\n", preface);
  if (!student.submission) {
    body += student.missing.empty() ? "<p>Nothing was handed in.</p>\n"
                                    : "<p>Your instructor needs to find your work.</p>\n";
  } else if (student.submission->student != student.name) {
    body += cat("<p>This is the work of ", escape(student.submission->plain_name()), ".</p>\n");
  }
  double sum = 0;
  std::string sections;
  for (const Grade& grade : transcript.grades) {
    sum += grade.provisional();
    const bool has_news = student.submission || !grade.steps.empty() || !grade.comments.empty();
    sections += has_news ? grade_html(book, student, grade) : "";
  }
  body += steps_html(sum, transcript.steps, transcript.comments) + sections;
  return html_page("Feedback for " + name, without_our_folders(book, body), feedback_style);
}

}  // namespace

std::string feedback_page(const Gradebook& book, const Transcript& transcript) {
  return page_for(book, transcript, "");
}

std::string group_page(const Gradebook& book, const std::vector<const Student*>& members) {
  const Submission& submission = *members.front()->submission;
  Student group = {submission.student, submission, Person{submission.plain_name()}};
  for (const Student* member : members) {  // An extension is one member's own affair.
    double& minutes = group.person->status.minutes_late;
    minutes = std::max(minutes, member->person->status.minutes_late);
  }
  return page_for(
      book, book.shared_transcript(group, *members.front()),
      "<p>This is the group's mark. The gradebook has your own, which may differ.</p>\n");
}

}  // namespace tutor
