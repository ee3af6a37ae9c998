#include "tutor/instructor/platforms/canvas.hpp"

#include <algorithm>
#include <regex>

#include "tutor/base/text.hpp"
#include "tutor/instructor/submissions/names.hpp"

namespace tutor {

std::optional<Owner> canvas_owner(const std::string& entry, const Familiarity& familiarity) {
  static const std::regex form(
      R"((?:(.*?)_)??(?:(LATE|late)_)?(anon_[A-Za-z0-9]+|\d+)_(?:\d+_(.+)|((?:link|text)\.html)))");
  static const std::regex repeat(R"(-\d+(?=(\.tar)?\.[^.]*$))");
  std::smatch part;
  if (!std::regex_match(entry, part, form)) {
    return std::nullopt;
  }
  Owner owner = {part[part.length(1) > 0 ? 1 : 3], part[3],
                 std::regex_replace(part.str(4), repeat, "") + part.str(5), part[2].matched};
  if (!familiarity || part.length(1) == 0 || owner.is_late) {
    return owner;
  }
  // The same, with that number as the end of the name.
  const size_t end = part.position(3) + part.length(3);
  std::optional<Owner> longer = canvas_owner("name" + entry.substr(end));
  if (!longer || longer->student != "name") {
    return owner;
  }
  longer->student = entry.substr(0, end);
  const Known known = familiarity(owner);
  return known != Known::by_name && familiarity(*longer) != Known::not_at_all ? longer : owner;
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

std::vector<size_t> other_columns(const std::vector<std::string>& headings,
                                  const std::vector<std::string>& points_possible, size_t kept) {
  const size_t section = std::find(headings.begin(), headings.end(), "Section") - headings.begin();
  std::vector<size_t> others;
  for (size_t column = 0; column < headings.size(); ++column) {
    // Canvas passes over those that it works out itself, which say "(read only)".
    const bool is_worked_out =
        column < points_possible.size() && starts_with(points_possible[column], "(");
    const bool is_taken = is_assignment_heading(headings[column]) ||
                          name_key(headings[column]) == "group" ||
                          (column > section && !is_worked_out);
    if (column != kept && is_taken) {
      others.push_back(column);
    }
  }
  return others;
}

bool is_assignment_heading(const std::string& heading) {
  const size_t open = heading.rfind(" (");
  return open != std::string::npos && ends_with(heading, ")") && open + 3 < heading.size() &&
         heading.find_first_not_of("0123456789", open + 2) == heading.size() - 1;
}

}  // namespace tutor
