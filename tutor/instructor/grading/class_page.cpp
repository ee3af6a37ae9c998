#include "tutor/instructor/grading/class_page.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <set>

#include "tutor/base/text.hpp"
#include "tutor/report/documents/html.hpp"

namespace tutor {
namespace {

constexpr const char* class_style = R"(
td, th { overflow-wrap: normal; vertical-align: top; }
td:last-child, td a { overflow-wrap: anywhere; }
.spreads { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 0 2rem; }
.bars { display: grid; grid-template-columns: repeat(11, 1fr); gap: 2px; align-items: end;
        height: 9rem; text-align: center; font-size: 0.75em; }
td pre { white-space: pre-wrap; margin: 0.3rem 0; }
.sorts th { cursor: pointer; text-decoration: underline dotted; }
.bars i { display: block; background: #3b82c4; border-bottom: 1px solid var(--line); }
)";

// A click on a heading sorts by that column, and another turns the order round.
constexpr const char* sorter = R"(<script>
const rows = [...document.querySelectorAll(".sorts tr")];
[...rows[0].cells].forEach((heading, column) => {
  let sign = -1;
  const text = row => row.cells[column].textContent;
  const order = (a, b) => (text(a) - text(b)) || text(a).localeCompare(text(b));
  heading.onclick = () => {
    sign = -sign;
    rows[0].parentNode.append(...rows.slice(1).sort((a, b) => sign * order(a, b)));
  };
});
</script>
)";

std::string row(const std::vector<std::string>& cells, const std::string& tag = "td") {
  return cat("<tr><", tag, ">", join(cells, cat("</", tag, "><", tag, ">")), "</", tag, "></tr>\n");
}

// A file's name as part of an address.
std::string percent_encoded(const std::string& name) {
  std::string address;
  for (const unsigned char byte : name) {
    char code[4] = "";
    std::snprintf(code, sizeof(code), std::isalnum(byte) != 0 || byte == '.' ? "%c" : "%%%02X",
                  byte);
    address += code;
  }
  return address;
}

std::string link(const OutFolder& out, const fs::path& target, const std::string& html) {
  std::vector<std::string> parts;
  for (const fs::path& part : target.lexically_relative(out.root)) {
    parts.push_back(percent_encoded(part));
  }
  return cat("<a href=\"", join(parts, "/"), "\">", html, "</a>");
}

// A bar for each tenth of `max`, and one for full marks.
std::string histogram(const std::string& title, std::vector<double> marks, double max) {
  if (marks.empty() || max == 0) {
    return "";
  }
  std::array<size_t, 11> counts = {};
  for (const double mark : marks) {
    ++counts.at(std::min<size_t>(10, mark * 10 / max + 1e-9));
  }
  const size_t tallest = *std::max_element(counts.begin(), counts.end());
  std::string bars;
  for (size_t i = 0; i < counts.size(); ++i) {
    bars += cat("<div>", counts[i] > 0 ? cat("<b>", counts[i], "</b>") : "",
                "<i style=\"height: ", 96 * counts[i] / tallest, "px\"></i>",
                points_text(max * i / 10), "</div>");
  }
  std::sort(marks.begin(), marks.end());
  const double median = (marks[(marks.size() - 1) / 2] + marks[marks.size() / 2]) / 2;
  const double mean = std::accumulate(marks.begin(), marks.end(), 0.0) / marks.size();
  return cat("<figure><b>", title, "</b><figcaption>mean ", points_text(mean), ", median ",
             points_text(median), ", ", count_of(marks.size(), "mark"),
             "</figcaption><div class=\"bars\">", bars, "</div></figure>\n");
}

std::string finding_name(const Finding& finding) {
  const std::string kind = to_string(finding.kind);
  const std::string cause = cause_name(finding);
  return replace_all(finding.cause == Cause::open_todo ? "a TODO left open"
                     : cause.empty() || cause == kind  ? kind
                                                       : cat(kind, ": ", cause),
                     "_", " ");
}

std::string points_html(const std::optional<double>& points) {
  return points ? points_text(*points) : "<b class=\"warn\">?</b>";
}

std::string near_miss_row(const std::string& student_html, const Grade& grade) {
  const Step& step = grade.mark.steps.back();
  const std::string& change = grade.outcome.repairs.at(grade.mark.repair.value()).change;
  const std::string edit = change.empty() ? "" : cat("<pre>", escape(change), "</pre>");
  return row({student_html, grade.outcome.report.name,
              cat(points_text(grade.mark.sum()), "&nbsp;&rarr;&nbsp;", points_text(step.points)),
              escape(step.what) + edit});
}

std::string list_html(const std::string& heading, const std::vector<std::string>& items) {
  std::string html;
  for (const std::string& item : items) {
    html += cat("<li>", escape(item), "</li>\n");
  }
  return items.empty() ? "" : cat(heading, "\n<ul>\n", html, "</ul>\n");
}

}  // namespace

void ClassPage::add(const Transcript& transcript) {
  const Student& student = transcript.student;
  const bool absent = !student.submission;
  const std::string name = link(book_.out, book_.out.feedback(student.name), escape(student.name));
  std::vector<std::string> cells = {name};
  for (size_t i = 0; i < transcript.grades.size(); ++i) {
    const Grade& grade = transcript.grades[i];
    const fs::path sources =
        absent ? "" : book_.out.sources(book_.rubrics[i].name, student.submission->student);
    const std::string cell = points_html(grade.points());
    cells.push_back(fs::exists(sources) ? link(book_.out, sources, cell) : cell);
    if (const std::optional<double> points = grade.points(); points && !absent) {
      points_[i].push_back(*points);
    }
    if (grade.mark.repair) {
      near_miss_rows_ += near_miss_row(name, grade);
    }
    std::set<std::string> counted;
    for (const Finding& finding : grade.outcome.report.findings) {
      if (is_error(finding.kind) && counted.insert(finding_name(finding)).second) {
        Mistake& mistake = mistakes_[{grade.outcome.report.name, finding_name(finding)}];
        mistake.students.push_back(name);
        mistake.example = finding.message;
      }
    }
  }
  if (const std::optional<double> total = transcript.total(); total && !absent) {
    totals_.push_back(*total);
  }
  std::vector<std::string> notes = transcript.notes;
  if (absent && student.missing.empty()) {
    ++absent_;
    notes.insert(notes.begin(), "nothing handed in");
  }
  cells.insert(cells.end(), {points_html(transcript.total()), escape(join(notes, "; "))});
  student_rows_ += row(cells);
}

std::string ClassPage::spread_html() const {
  std::string html = histogram("total", totals_, book_.max());
  for (size_t i = 0; i < points_.size() && points_.size() > 1; ++i) {
    html += histogram(book_.rubrics[i].name, points_[i], book_.rubrics[i].points);
  }
  return cat(
      "<h2>Spread of marks</h2>\n<p class=\"quiet\">Each bar counts the marks from its number "
      "up to the next, among those who handed something in.</p>\n<div class=\"spreads\">",
      html, "</div>\n");
}

std::string ClassPage::mistakes_html() const {
  constexpr size_t most_shown = 15;
  std::multimap<size_t, std::string, std::greater<>> by_count;
  for (const auto& [key, mistake] : mistakes_) {
    const std::string who = cat("<details><summary>", mistake.students.size(), "</summary>",
                                join(mistake.students, "<br>"), "</details>");
    by_count.emplace(mistake.students.size(),
                     row({who, key.first, escape(key.second), escape(mistake.example)}));
  }
  std::string html = row({"students", "exercise", "mistake", "for example"}, "th");
  size_t shown = 0;
  for (const auto& [students, line] : by_count) {
    html += ++shown <= most_shown ? line : "";
  }
  return by_count.empty() ? "" : cat("<h2>Commonest mistakes</h2>\n<table>", html, "</table>\n");
}

std::string ClassPage::html(const std::vector<std::string>& attention,
                            const std::vector<std::string>& changes) const {
  std::string body =
      cat("<h1>The class</h1>\n<p>", count_of(book_.students.size(), "student"),
          absent_ > 0 ? cat(", of whom ", absent_, " handed in nothing") : "",
          ".</p>\n<p class=\"quiet\">", escape(terms_summary(book_.terms)), "</p>\n");
  body += list_html("<h2 class=\"warn\">Needing attention</h2>", attention);
  body += list_html("<h2>Changed by the last run</h2>", changes);
  if (!near_miss_rows_.empty()) {
    body +=
        cat("<h2>Near misses</h2>\n<p class=\"quiet\">These marks were raised. If you see one "
            "otherwise, set it in overrides.csv.</p>\n<table>",
            row({"student", "exercise", "mark", "why"}, "th"), near_miss_rows_, "</table>\n");
  }
  std::vector<std::string> headings = book_.terms.exercises;
  headings.insert(headings.begin(), "student");
  headings.insert(headings.end(), {"total", "note"});
  return html_page("The class",
                   cat(body, spread_html(), mistakes_html(),
                       "<h2>Students</h2>\n<p class=\"quiet\">A name leads to the feedback, and a "
                       "mark to the sources. A heading sorts.</p>\n<table class=\"sorts\">",
                       row(headings, "th"), student_rows_, "</table>\n", sorter),
                   class_style);
}

}  // namespace tutor
