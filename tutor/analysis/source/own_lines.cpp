#include "tutor/analysis/source/own_lines.hpp"

#include <algorithm>

#include "tutor/base/text.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

struct CodeLine {
  int number;
  std::string text, bare;
};

std::vector<CodeLine> lines_with_code(const std::string& text) {
  const std::vector<std::string> lines = split(text, '\n');
  const std::vector<std::string> codes = split(code_only(text), '\n');
  std::vector<CodeLine> kept;
  for (size_t i = 0; i < lines.size(); ++i) {
    // A string is code too, so such a line is taken whole.
    std::string bare = without_spaces(contains(lines[i], "\"") ? lines[i] : codes[i]);
    if (!trim(codes[i]).empty()) {
      kept.push_back({static_cast<int>(i + 1), lines[i], std::move(bare)});
    }
  }
  return kept;
}

}  // namespace

// By the common subsequence with the most characters, so that a stray "}" is no anchor.
std::vector<Hunk> differences_from(const std::string& skeleton, const std::string& text) {
  constexpr size_t most_pairs = 4'000'000;
  const std::vector<CodeLine> given = lines_with_code(skeleton);
  const std::vector<CodeLine> own = lines_with_code(text);
  const int past_end = own.empty() ? 1 : own.back().number + 1;
  if (given.size() * own.size() > most_pairs) {
    return {{1, past_end}};
  }
  std::vector<std::vector<size_t>> shared(given.size() + 1, std::vector<size_t>(own.size() + 1));
  for (size_t g = given.size(); g-- > 0;) {
    for (size_t o = own.size(); o-- > 0;) {
      shared[g][o] = given[g].bare == own[o].bare ? shared[g + 1][o + 1] + own[o].bare.size()
                                                  : std::max(shared[g + 1][o], shared[g][o + 1]);
    }
  }
  std::vector<Hunk> hunks;
  bool is_open = false;
  for (size_t g = 0, o = 0; g < given.size() || o < own.size();) {
    if (g < given.size() && o < own.size() && given[g].bare == own[o].bare) {
      is_open = false;
      ++g;
      ++o;
      continue;
    }
    if (!is_open) {
      const int line = o < own.size() ? own[o].number : past_end;
      hunks.push_back({line, line});
      is_open = true;
    }
    if (o == own.size() || (g < given.size() && shared[g + 1][o] >= shared[g][o + 1])) {
      hunks.back().given.push_back(given[g++].text);
    } else {
      hunks.back().end = own[o++].number + 1;
    }
  }
  return hunks;
}

std::set<int> own_lines(const std::string& skeleton, const std::string& text) {
  const std::vector<Hunk> hunks = differences_from(skeleton, text);
  std::set<int> lines;
  auto hunk = hunks.begin();
  for (const CodeLine& line : lines_with_code(text)) {
    while (hunk != hunks.end() && hunk->end <= line.number) {
      ++hunk;
    }
    if (hunk != hunks.end() && line.number >= hunk->first) {
      lines.insert(line.number);
    }
  }
  return lines;
}

}  // namespace tutor
