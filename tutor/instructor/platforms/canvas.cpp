#include "tutor/instructor/platforms/canvas.hpp"

#include <algorithm>
#include <regex>

#include "tutor/base/text.hpp"
#include "tutor/instructor/submissions/names.hpp"

namespace tutor {

std::optional<Owner> canvas_owner(const std::string& entry) {
  static const std::regex form(
      R"((?:(.*?)_)??(?:(LATE|late)_)?(anon_[A-Za-z0-9]+|\d+)_(?:\d+_(.+)|((?:link|text)\.html)))");
  static const std::regex repeat(R"(-\d+(?=(\.tar)?\.[^.]*$))");
  std::smatch part;
  if (!std::regex_match(entry, part, form)) {
    return std::nullopt;
  }
  return Owner{part[part.length(1) > 0 ? 1 : 3], part[3],
               std::regex_replace(part.str(4), repeat, "") + part.str(5), part[2].matched};
}

bool is_test_student(const std::string& name) {
  return name_key(name) == "studenttest";
}

bool is_canvas_heading(const std::vector<std::string>& cells) {
  const size_t id = !cells.empty() && cells[0] == "LastName" ? 2 : 1;
  const auto is_canvass = [](const std::string& cell) {
    return cell == "Section" || starts_with(cell, "SIS ");
  };
  return cells.size() > id && (id == 2 || cells[0] == "Student") && cells[id] == "ID" &&
         std::any_of(cells.begin(), cells.end(), is_canvass);
}

bool is_points_possible(const std::vector<std::string>& cells) {
  return cells[0] == "Points Possible";
}

bool is_assignment_heading(const std::string& heading) {
  const size_t open = heading.rfind(" (");
  return open != std::string::npos && ends_with(heading, ")") && open + 3 < heading.size() &&
         heading.find_first_not_of("0123456789", open + 2) == heading.size() - 1;
}

}  // namespace tutor
