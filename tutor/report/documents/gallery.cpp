#include "tutor/report/documents/gallery.hpp"

#include "tutor/base/text.hpp"
#include "tutor/report/documents/html.hpp"

namespace tutor {
namespace {

constexpr const char* gallery_style = R"(
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)); gap: 1.5rem; }
section { border: 1px solid var(--line); border-radius: 8px; padding: 1rem; }
section h2 { margin: 0; font-size: 1.2rem; }
section p { margin: 0.25rem 0; }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 0.5rem; align-items: start; }
.inputs { display: flex; flex-wrap: wrap; gap: 2px; align-items: start; }
.inputs img + img { max-width: 49%; }
)";

std::string verdict_html(const Exhibit& exhibit) {
  return exhibit.problem.empty() ? "<span class=\"good\">&#10003; verified</span>"
                                 : cat("<span class=\"", exhibit.failed ? "bad" : "warn", "\">",
                                       escape(exhibit.problem), "</span>");
}

std::string card(const Exhibit& exhibit) {
  std::string html = cat("<section><h2>", escape(exhibit.title), "</h2><p class=\"quiet\">",
                         escape(exhibit.teaches), "</p>");
  if (!exhibit.output.bytes.empty()) {
    html += "<div class=\"pair\"><figure><div class=\"inputs\">";
    for (const common::Picture& input : exhibit.inputs) {
      html += image_tag(input, "An input of " + exhibit.title);
    }
    html += cat("</div><figcaption>before</figcaption></figure><figure>",
                image_tag(exhibit.output, "The output of " + exhibit.title),
                "<figcaption>after</figcaption></figure></div>");
  }
  return cat(html, "<p><code>", escape(exhibit.command), "</code></p><p>", verdict_html(exhibit),
             "</p></section>\n");
}

}  // namespace

std::string gallery_html(const std::vector<Exhibit>& exhibits, const std::string& device) {
  std::string cards;
  std::string twins;
  for (const Exhibit& exhibit : exhibits) {
    if (exhibit.twin_of.empty()) {
      cards += card(exhibit);
    } else {
      twins +=
          cat("<tr><td>", escape(exhibit.title), "</td><td>", escape(exhibit.twin_of), "</td><td>",
              escape(exhibit.teaches), "</td><td>", verdict_html(exhibit), "</td></tr>\n");
    }
  }
  if (!twins.empty()) {
    twins =
        cat("<h2>The same pictures, made another way</h2>\n"
            "<table><tr><th>program</th><th>as</th><th>teaches</th><th>result</th></tr>\n",
            twins, "</table>\n");
  }
  return html_page(
      "OpenCL by Hand: gallery",
      cat("<h1>OpenCL by Hand</h1>\n<p>Every result here was computed on <b>", escape(device),
          "</b> and compared with a double-precision reference. A grey picture of an array runs "
          "from its least value to its greatest.</p>\n<main>\n",
          cards, "</main>\n", twins),
      gallery_style);
}

}  // namespace tutor
