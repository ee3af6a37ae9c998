// Pages that hold everything they show, and run no script.
#pragma once

#include <string>

#include "tutor/report/report.hpp"

namespace tutor {

// `title` is text; `body` is HTML, and `style` CSS to add to the house style.
std::string html_page(const std::string& title, const std::string& body,
                      const std::string& style = "");

// An <img> with the picture inside it.
std::string image_tag(const common::Picture& picture, const std::string& description);

// The stages, and every finding with its source line, log and picture. No heading.
std::string report_html(const ExerciseReport& report);

}  // namespace tutor
