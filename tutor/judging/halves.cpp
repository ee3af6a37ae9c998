#include "tutor/judging/halves.hpp"

#include <algorithm>
#include <set>

#include "tutor/analysis/source/tokens.hpp"

namespace tutor {
namespace {

// Without the "__" that OpenCL C lets a qualifier have.
std::vector<std::string> tokens_of(const std::string& source) {
  std::vector<std::string> tokens;
  for (const Token& token : tokenise(source)) {
    tokens.push_back(token.text.substr(starts_with(token.text, "__") ? 2 : 0));
  }
  return tokens;
}

// Such as "mirror(global uchar4 * , int ".
std::set<std::string> signatures_of(const std::string& source) {
  const std::set<std::string> ignored = {"const", "restrict", "volatile", "read_only"};
  const std::vector<std::string> tokens = tokens_of(source);
  std::set<std::string> signatures;
  for (auto at = tokens.begin(); (at = std::find(at, tokens.end(), "kernel")) != tokens.end();) {
    at = std::find(at, tokens.end(), "void");
    const auto end = std::find(at, tokens.end(), ")");
    if (end - at < 3 || end == tokens.end()) {
      break;
    }
    std::string signature = at[1] + "(";
    for (at += 3; at != end; ++at) {
      const bool is_name = at + 1 == end || at[1] == ",";
      signature += is_name || ignored.count(*at) > 0 ? "" : *at + " ";
    }
    signatures.insert(replace_all(signature, "unsigned ", "u"));
  }
  return signatures;
}

}  // namespace

bool signatures_match(const Sources& work, const Sources& solution) {
  const std::set<std::string> theirs = signatures_of(work.kernel.text);
  const std::set<std::string> ours = signatures_of(solution.kernel.text);
  return std::includes(theirs.begin(), theirs.end(), ours.begin(), ours.end());
}

Sources with_solutions_host(Sources work, const Sources& solution) {
  work.host = solution.host;
  return work;
}

Sources with_solutions_kernel(Sources work, const Sources& solution) {
  work.kernel = solution.kernel;
  return work;
}

}  // namespace tutor
