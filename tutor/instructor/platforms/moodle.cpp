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
  // A group's name is escaped for HTML, and then loses each &.
  return Owner{replace_all(part.str(2), "amp;", "&"), part[3], part[5], false,
               cat(part.str(1), "file", part.str(4))};
}

std::string participant_folder(const std::string& number) {
  return cat("Participant_", number, "_assignsubmission_file_");
}

}  // namespace tutor
