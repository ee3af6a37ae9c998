#include "tutor/instructor/platforms/moodle.hpp"

#include <regex>

#include "tutor/base/text.hpp"

namespace tutor {

std::optional<Owner> moodle_owner(const std::string& entry) {
  // Those who are in no group have a folder without a number.
  static const std::regex form(R"(((.+?)(?:_(\d+))?_assignsubmission_)[^_]*(?:(_)(.*))?)");
  std::smatch part;
  if (!std::regex_match(entry, part, form)) {
    return std::nullopt;
  }
  return Owner{part[2], part[3], part[5], false, cat(part.str(1), "file", part.str(4))};
}

std::string participant_number(const std::string& identifier) {
  static const std::regex form(R"(Participant ?(\d{1,18}))");
  std::smatch part;
  return identifier.size() < 40 && std::regex_match(identifier, part, form) ? part.str(1) : "";
}

int days_late_in(const std::string& status) {
  // Moodle gives the two largest units, and leaves out the second if it is 0.
  static const std::regex form(R"((\d{1,4}) (year|day|hour|min|sec)s?(?: (\d{1,4}) (\w+))? late)");
  const std::string start = status.substr(0, 200);
  std::smatch part;
  if (!std::regex_search(start, part, form)) {
    return 0;
  }
  const int count = std::stoi(part[1]);
  return part[2] == "year" ? 365 * count : part[2] == "day" ? count + (part[3].matched ? 1 : 0) : 1;
}

std::string participant_folder(const std::string& number) {
  return cat("Participant_", number, "_assignsubmission_file_");
}

}  // namespace tutor
