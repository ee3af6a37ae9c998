#include "tutor/analysis/edits/edits.hpp"

#include <algorithm>
#include <optional>

#include "tutor/analysis/edits/editor.hpp"
#include "tutor/analysis/source/own_lines.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

std::string replaced_by(const Code& code, const Replacement& part) {
  return code.source.substr(part.begin, part.end - part.begin);
}

// What it does, wherever it does it: "<" to "<=", or "@" to "@ - 1".
std::string pattern_of(const Code& code, const Edit& edit) {
  const Replacement& part = edit.parts[0];
  const std::string old = replaced_by(code, part);
  const size_t at =
      old.empty() || precedence_of(old) != 0 ? std::string::npos : part.text.find(old);
  if (at == std::string::npos) {
    return cat(old, " to ", part.text);
  }
  const std::string pattern = std::string(part.text).replace(at, old.size(), "@");
  return replace_all(replace_all(pattern, "(", ""), ")", "");
}

std::optional<Edit> together(const Edit& first, const Edit& second, double cost) {
  if (first.parts.back().end >= second.parts.front().begin) {
    return std::nullopt;
  }
  Edit both = first;
  append(both.parts, second.parts);
  both.cost = cost;
  return both;
}

// A mistake is often made twice: for x and for y, on one line or on the next.
void repeat_edits(Editor& editor) {
  constexpr double dearest = 6.5;
  constexpr double dearest_unlike = 4;  // For the same addition to any two operands.
  std::map<std::string, std::vector<Edit>> by_pattern;
  for (const Edit& edit : editor.edits) {
    if (edit.parts.size() == 1 && edit.cost <= dearest && edit.statement != absent &&
        edit.parts[0].begin != edit.parts[0].end) {
      const std::string pattern = pattern_of(editor.code, edit);
      by_pattern[std::min(pattern, twin_of(pattern))].push_back(edit);
    }
  }
  for (auto& [pattern, alike] : by_pattern) {
    std::stable_sort(alike.begin(), alike.end(), [](const Edit& a, const Edit& b) {
      return a.parts[0].begin < b.parts[0].begin;
    });
    const bool keeps_operand = contains(pattern, "@");
    for (auto first = alike.begin(); first != alike.end(); ++first) {
      const std::string twin = twin_of(replaced_by(editor.code, first->parts[0]));
      std::optional<Edit> all = *first;
      for (auto second = first + 1;
           second != alike.end() && second->statement <= first->statement + 3; ++second) {
        const bool is_near = second->statement <= first->statement + (keeps_operand ? 1 : 3);
        const bool is_twin = replaced_by(editor.code, second->parts[0]) == twin;
        const double cost = std::max(first->cost, second->cost) + (is_twin ? 1 : 2);
        const std::optional<Edit> pair = together(*first, *second, cost);
        if (pair && is_near && (is_twin || !keeps_operand || cost <= dearest_unlike)) {
          editor.edits.push_back(*pair);
        }
        all = all && !keeps_operand && second->parts[0].text == first->parts[0].text
                  ? together(*all, *second, first->cost + 2)
                  : all;
        if (all && all->parts.size() > 2 &&
            (second + 1 == alike.end() || second[1].statement != second->statement)) {
          editor.edits.push_back(*all);
        }
      }
    }
  }
}

// Any two of a line's likeliest edits.
void pair_edits(Editor& editor) {
  constexpr double dearest = 2.5;
  constexpr size_t most_per_line = 24;
  std::map<int, std::vector<Edit>> by_line;
  for (const Edit& edit : editor.edits) {
    if (edit.cost <= dearest && by_line[edit.line].size() < most_per_line) {
      by_line[edit.line].push_back(edit);
    }
  }
  for (const auto& [line, edits] : by_line) {
    for (const Edit& first : edits) {
      for (const Edit& second : edits) {
        if (std::optional<Edit> both = together(first, second, first.cost + second.cost + 1.8)) {
          both->mistake += second.mistake != first.mistake ? " " + second.mistake : "";
          editor.edits.push_back(*both);
        }
      }
    }
  }
}

size_t start_of_line(const std::string& source, int line) {
  size_t at = 0;
  for (; line > 1 && at < source.size(); --line) {
    at = std::min(source.find('\n', at), source.size() - 1) + 1;
  }
  return at;
}

void restore_given_lines(Editor& editor) {
  constexpr int longest = 4;
  const Code& code = editor.code;
  for (const Hunk& hunk : differences_from(editor.request.skeleton, code.source)) {
    std::vector<std::string> given = hunk.given;
    for (std::string& line : given) {
      line = trim(contains(line, "\"") ? line : code_only(line));
    }
    const std::string text = join(given, line_break);
    if (given.empty() || given.size() > longest || hunk.end - hunk.first > longest ||
        contains(text, "TODO") || contains(text, "#")) {
      continue;
    }
    const size_t begin =
        code.source.find_first_not_of(" \t", start_of_line(code.source, hunk.first));
    const bool was_deleted = hunk.first == hunk.end;
    if (begin != std::string::npos) {
      const size_t end =
          was_deleted ? begin : std::max(begin, start_of_line(code.source, hunk.end) - 1);
      editor.edits.push_back(
          {{{begin, end, was_deleted ? text + line_break : text}},
           was_deleted || editor.request.is_host ? 1.2 : 2.2,
           was_deleted ? "Something that the skeleton has just before this line is missing."
                       : "This no longer does what the skeleton's code did here.",
           Edit::Remedy::any,
           hunk.first});
    }
  }
}

// The whole lines that the edit touches.
EditText lines_around(const std::string& source, const Edit& edit) {
  const size_t begin = edit.parts.front().begin;
  const size_t start = begin == 0 ? 0 : source.rfind('\n', begin - 1) + 1;
  EditText text;
  text.before = text.after = source.substr(start, source.find('\n', edit.parts.back().end) - start);
  for (auto part = edit.parts.rbegin(); part != edit.parts.rend(); ++part) {
    text.after.replace(part->begin - start, part->end - part->begin, part->text);
  }
  return text;
}

// Text that does not compile can mislead the makers of edits, and a string can span lines.
bool can_be_made(const Edit& edit) {
  size_t end = 0;
  for (const Replacement& part : edit.parts) {
    if (part.begin < end || part.end < part.begin || contains(part.text, "\n")) {
      return false;
    }
    end = part.end;
  }
  return true;
}

// The cheapest first, and of those that give one text only the first.
void put_in_order(const Code& code, std::vector<Edit>& edits) {
  constexpr double dearest = 9;
  std::stable_sort(edits.begin(), edits.end(),
                   [](const Edit& a, const Edit& b) { return a.cost < b.cost; });
  std::vector<Edit> distinct;
  std::map<std::string, size_t> seen;
  for (Edit& edit : edits) {
    if (edit.cost > dearest || !can_be_made(edit)) {
      continue;
    }
    const auto [before, after] = lines_around(code.source, edit);
    if (before == after) {
      continue;
    }
    const auto [twin, is_new] =
        seen.try_emplace(cat(edit.line, before, without_spaces(after)), distinct.size());
    if (is_new) {
      distinct.push_back(std::move(edit));
    } else if (Edit& kept = distinct[twin->second]; kept.remedy == Edit::Remedy::borrowed) {
      edit.cost = kept.cost;  // Any other has better words for the mistake.
      kept = std::move(edit);
    }
  }
  edits = std::move(distinct);
}

}  // namespace

std::vector<Edit> possible_edits(const Code& code, const EditRequest& request) {
  if (code.tokens.empty()) {
    return {};
  }
  EditRequest narrowed = request;
  if (request.error_line != 0) {
    narrowed.lines = {request.lines.lower_bound(request.error_line - 1),
                      request.lines.upper_bound(request.error_line)};
  }
  Editor editor(code, narrowed);
  if (has_matching_brackets(code.tokens)) {
    change_words(editor);
    change_expressions(editor);
    change_formulas(editor);
    change_statements(editor);
    request.is_host ? convert_arguments(editor) : add_guards(editor);
    borrow_expressions(editor);
  }
  put_in_order(code, editor.edits);
  if (request.error_line != 0) {
    Editor mender(code, request);
    mend_syntax(mender);
    append(editor.edits, mender.edits);
  } else {
    pair_edits(editor);
    repeat_edits(editor);
  }
  restore_given_lines(editor);
  put_in_order(code, editor.edits);
  return editor.edits;
}

std::string edited(std::string source, const Edit& edit) {
  for (auto part = edit.parts.rbegin(); part != edit.parts.rend(); ++part) {
    const size_t lines = std::count(source.begin() + part->begin, source.begin() + part->end, '\n');
    source.replace(part->begin, part->end - part->begin, part->text + std::string(lines, '\n'));
  }
  return source;
}

EditText edit_text(const std::string& source, const Edit& edit) {
  const auto [before, after] = lines_around(source, edit);
  const auto typed = [](const std::string& text) {
    std::vector<std::string> lines;
    for (const std::string& line : split(text, '\n')) {
      const std::string indent = line.substr(0, line.find_first_not_of(" \t"));
      if (!trim(line).empty()) {
        lines.push_back(replace_all(line, line_break, "\n" + indent));
      }
    }
    return join(lines, "\n");
  };
  return {typed(before), typed(after)};
}

}  // namespace tutor
