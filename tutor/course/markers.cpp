#include "tutor/course/markers.hpp"

#include <algorithm>
#include <regex>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

Marker marker_of(const std::string& line) {
  const std::string code = trim(line);
  // The task's text becomes a string literal.
  if (starts_with(code, "// TASK") && contains(code, ":") && !contains(code, "\"")) {
    return Marker::task;
  }
  if (starts_with(code, "// GIVEN: ")) {
    return Marker::given;
  }
  return code == "// END" ? Marker::end : Marker::none;
}

// The text of each comment on a line. `in_block` carries an open /* from one line to the next.
std::vector<std::string> comments_on(const std::string& line, bool& in_block) {
  std::vector<std::string> comments;
  char quote = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    if (in_block) {
      const size_t end = std::min(line.find("*/", at), line.size());
      comments.push_back(line.substr(at, end - at));
      in_block = end == line.size();
      at = end + 1;
    } else if (quote != 0) {
      quote = line[at] == quote ? '\0' : quote;
      at += line[at] == '\\' ? 1 : 0;
    } else if (line[at] == '"' || (line[at] == '\'' && line.find('\'', at + 1) <= at + 3)) {
      quote = line[at];
    } else if (line.compare(at, 2, "/*") == 0) {
      in_block = true;
      ++at;
    } else if (line.compare(at, 2, "//") == 0) {
      comments.push_back(line.substr(at + 2));
      break;
    }
  }
  return comments;
}

// Any comment that starts with the word "task" resembles one. Prose such as "Given a row" and "end
// if" resembles none. Nor does the last word of a wrapped sentence, or an argument's name, as in
// /*end=*/.
Marker resembled_by(const std::string& comment) {
  constexpr size_t longest_opening = 100;
  const auto any_case = [](const char* pattern) { return std::regex(pattern, std::regex::icase); };
  static const std::regex prose("(task|given|end)[.,;=)]+");
  static const std::regex capitals("(TASK|GIVEN)[\\s\\S]*");
  static const std::regex task = any_case("((begin|start)[ _]*(of )?)?task(?![a-z])[\\s\\S]*");
  static const std::regex given = any_case("given *:[\\s\\S]*");
  static const std::regex end = any_case(
      "end[\\W0-9]*|end[\\W_]*(of )?(the )?(task|todo|solution|answer).*|task[ _]*end\\W*");

  const auto first_letter = std::find_if(comment.begin(), comment.end(), [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
  });
  const std::string text =
      on_one_line(std::string(first_letter, comment.end()).substr(0, longest_opening));
  if (std::regex_match(text, prose)) {
    return Marker::none;
  }
  if (std::regex_match(text, end)) {
    return Marker::end;
  }
  if (std::regex_match(text, capitals)) {
    return text[0] == 'T' ? Marker::task : Marker::given;
  }
  if (std::regex_match(text, task)) {
    return Marker::task;
  }
  return std::regex_match(text, given) ? Marker::given : Marker::none;
}

}  // namespace

std::vector<MarkedLine> read_markers(const std::string& source) {
  std::vector<MarkedLine> lines;
  bool in_block = false;
  for (const std::string& text : split(source, '\n')) {
    MarkedLine& line = lines.emplace_back(MarkedLine{text, marker_of(text)});
    for (const std::string& comment : comments_on(text, in_block)) {
      if (line.marker == Marker::none && line.resembles == Marker::none) {
        line.resembles = resembled_by(comment);
      }
    }
  }
  return lines;
}

}  // namespace tutor
