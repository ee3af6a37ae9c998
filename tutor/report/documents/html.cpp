#include "tutor/report/documents/html.hpp"

#include <openssl/evp.h>

#include "tutor/base/files.hpp"
#include "tutor/base/text.hpp"
#include "tutor/report/speed_text.hpp"
#include "tutor/report/terminal.hpp"

namespace tutor {
namespace {

constexpr const char* house_style = R"(
:root { color-scheme: light dark; --line: #8885; --good: #1a7f37; --bad: #cf222e; --warn: #9a6700; }
@media (prefers-color-scheme: dark) { :root { --good: #56d364; --bad: #ff7b72; --warn: #e3b341; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: anywhere; }
h1, h2 { line-height: 1.2; }
code, pre { font: 0.9em ui-monospace, monospace; }
pre { background: #8881; padding: 0.5rem 0.75rem; border-radius: 4px; overflow-x: auto; }
table { border-collapse: collapse; }
th, td { padding: 0.3rem 0.8rem; border-bottom: 1px solid var(--line); text-align: left; }
img { max-width: 100%; display: block;
      background: repeating-conic-gradient(#8882 0 25%, transparent 0 50%) 0 0 / 16px 16px; }
figure { margin: 0.75rem 0; }
figcaption, .quiet { opacity: 0.7; font-size: 0.9em; }
.good { color: var(--good); } .bad { color: var(--bad); } .warn { color: var(--warn); }
.stages { list-style: none; padding: 0; display: flex; flex-wrap: wrap; gap: 0 1.5rem; }
.finding { border-left: 4px solid var(--line); padding-left: 1rem; margin: 1.25rem 0; }
.finding p { margin: 0.4rem 0; }
.comparison { max-width: 1020px; }
)";

std::string base64(const std::string& bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

std::string finding_html(const Finding& finding) {
  const std::string where =
      cat(finding.where.file, finding.where.line > 0 ? cat(":", finding.where.line) : "");
  const std::string kind = finding.cause == Cause::open_todo
                               ? label(finding)
                               : replace_all(to_string(finding.kind), "_", " ");
  std::string html =
      cat("<div class=\"finding\"><p><b class=\"", is_error(finding.kind) ? "bad" : "warn", "\">",
          kind, "</b> <code>", escape(where), "</code></p><p>", escape(finding.message), "</p>");
  for (const std::string& quoted : {finding.source_line, finding.log}) {
    html += quoted.empty() ? "" : cat("<pre>", escape(quoted), "</pre>");
  }
  if (finding.change) {
    html += cat("<p>The change:</p><pre>", escape(change_text(*finding.change)), "</pre>");
  }
  html += finding.case_name.empty() ? "" : cat("<p>Case: ", escape(finding.case_name), ".</p>");
  for (const std::string& detail : finding.details) {
    html += cat("<p>", escape(detail), "</p>");
  }
  if (finding.picture) {
    html += cat(
        "<figure class=\"comparison\">",
        image_tag(*finding.picture, "The input, the expected output, yours, and where they differ"),
        "</figure>");
  }
  return html + "</div>\n";
}

}  // namespace

std::string html_page(const std::string& title, const std::string& body, const std::string& style) {
  return cat(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
      "style-src 'unsafe-inline'\">\n"
      "<title>",
      escape(title), "</title>\n<style>", house_style, style, "</style></head>\n<body>\n", body,
      "</body></html>\n");
}

std::string image_tag(const common::Picture& picture, const std::string& description) {
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "picture.png";
  common::write_png(file, picture);
  return cat("<img alt=\"", escape(description), "\" src=\"data:image/png;base64,",
             base64(read_bytes(file)), "\">");
}

std::string report_html(const ExerciseReport& report) {
  std::string html = "<ul class=\"stages\">";
  for (const StageResult& stage : report.stages) {
    html += cat(stage.passed ? "<li class=\"good\">&#10003; " : "<li class=\"bad\">&#10007; ",
                escape(stage.name), "</li>");
  }
  html += "</ul>\n";
  if (report.targets.size() > 1 && report.status == Status::failed) {
    html +=
        cat("<p>Judged: both kernels. The first error is in ", judged_kernels(report), ".</p>\n");
  } else if (!report.targets.empty()) {
    html += cat("<p>Judged: ", judged_kernels(report), ".</p>\n");
  }
  html += report.cpu_device.empty()
              ? ""
              : cat("<p>The CPU kernel ran on ", escape(report.cpu_device), ".</p>\n");
  html += report.speed ? cat("<p>", escape(speed_summary(*report.speed)), "</p>\n") : "";
  for (const Finding& finding : report.findings) {
    html += finding_html(finding);
  }
  return html;
}

}  // namespace tutor
