#include "tutor/instructor/grading/similarity.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "tutor/base/interrupts.hpp"

namespace tutor {
namespace {

// About ten lines. There are too few ways to write less for a likeness to mean anything.
constexpr size_t fewest_telling_tokens = 120;
// Of each of two files' own tokens. It lets a line or two in ten be changed or added.
constexpr double least_shared_part = 0.75;
// So few teams are never "most of the class", however small that is.
constexpr size_t few_teams = 3;
// These two keep the work for each file constant.
constexpr size_t most_listed_holders = 8;
constexpr size_t most_candidates = 8;

// Who has a k-gram or a whole text. A team counts once.
struct Holders {
  size_t team_count = 0;
  size_t last_team = 0;
  std::vector<size_t> listed;  // The first few, by position in the class.

  // A team's members must come one after another.
  void add(size_t team, size_t position) {
    if (team_count > 0 && team == last_team) {
      return;
    }
    ++team_count;
    last_team = team;
    if (listed.size() < most_listed_holders) {
      listed.push_back(position);
    }
  }
};

class ClassIndex {
 public:
  explicit ClassIndex(const std::vector<TeamsCode>& the_class)
      : class_(the_class), team_of_(the_class.size()) {
    std::map<std::string, std::vector<size_t>> teams;
    for (size_t i = 0; i < class_.size(); ++i) {
      teams[class_[i].team].push_back(i);
    }
    size_t team = 0;
    for (const auto& [name, members] : teams) {
      for (const size_t member : members) {
        add(team, member);
      }
      ++team;
    }
    most_teams_ = std::max(few_teams, teams.size() / 2);
  }

  Similarity similarity_of(size_t position, const OwnCode& solution) const {
    const OwnCode& code = class_[position].code;
    Similarity found;
    if (code.token_count < fewest_telling_tokens || is_common(by_text_.at(code.hash))) {
      return found;
    }
    if (code.hash == solution.hash || are_near(code, solution)) {
      found.is_exact = code.hash == solution.hash;
      found.is_to_solution = true;
      return found;
    }
    for (const size_t other : by_text_.at(code.hash).listed) {
      if (team_of_[other] != team_of_[position]) {
        found.others.push_back(other);
      }
    }
    found.is_exact = !found.others.empty();
    if (!found.is_exact) {
      found.others = near_ones(position);
    }
    found.others.resize(std::min(found.others.size(), Similarity::most_others));
    return found;
  }

 private:
  void add(size_t team, size_t position) {
    const OwnCode& code = class_[position].code;
    team_of_[position] = team;
    by_text_[code.hash].add(team, position);
    for (const OwnCode::Gram& gram : code.grams) {
      by_gram_[gram.hash].add(team, position);
    }
  }

  bool is_common(const Holders& holders) const { return holders.team_count > most_teams_; }

  // Whether most of `code` is also in `other`, and enough of that is not common. Every k-gram of
  // one of the two is in the index.
  bool lies_in(const OwnCode& code, const OwnCode& other) const {
    std::vector<const OwnCode::Gram*> shared_from(code.token_count);
    const OwnCode::Gram* theirs = other.grams.data();
    const OwnCode::Gram* const end = theirs + other.grams.size();
    for (const OwnCode::Gram& gram : code.grams) {
      while (theirs != end && theirs->hash < gram.hash) {
        ++theirs;
      }
      if (theirs != end && theirs->hash == gram.hash) {
        shared_from[gram.start] = &gram;
      }
    }
    const auto any = [](const OwnCode::Gram&) { return true; };
    const auto is_rare = [&](const OwnCode::Gram& gram) {
      return !is_common(by_gram_.at(gram.hash));
    };
    return covered_tokens(shared_from, any) >= least_shared_part * code.token_count &&
           covered_tokens(shared_from, is_rare) >= fewest_telling_tokens;
  }

  template <typename Test>
  static size_t covered_tokens(const std::vector<const OwnCode::Gram*>& grams, Test counts) {
    size_t covered = 0;
    size_t end = 0;
    for (const OwnCode::Gram* gram : grams) {
      if (gram != nullptr && counts(*gram)) {
        covered += gram->start + gram_length - std::max(end, gram->start);
        end = gram->start + gram_length;
      }
    }
    return covered;
  }

  bool are_near(const OwnCode& a, const OwnCode& b) const { return lies_in(a, b) && lies_in(b, a); }

  // Each k-gram votes for its holders, and the rarer it is, the more its vote weighs.
  std::vector<size_t> near_ones(size_t position) const {
    const OwnCode& code = class_[position].code;
    std::vector<double> votes(class_.size());
    std::vector<size_t> candidates;
    for (const OwnCode::Gram& gram : code.grams) {
      const Holders& holders = by_gram_.at(gram.hash);
      if (is_common(holders)) {
        continue;
      }
      for (const size_t other : holders.listed) {
        if (votes[other] == 0 && team_of_[other] != team_of_[position]) {
          candidates.push_back(other);
        }
        votes[other] += 1.0 / holders.team_count;
      }
    }
    std::stable_sort(candidates.begin(), candidates.end(),
                     [&](size_t a, size_t b) { return votes[a] > votes[b]; });
    candidates.resize(std::min(candidates.size(), most_candidates));
    const auto is_far = [&](size_t other) { return !are_near(code, class_[other].code); };
    candidates.erase(std::remove_if(candidates.begin(), candidates.end(), is_far),
                     candidates.end());
    return candidates;
  }

  const std::vector<TeamsCode>& class_;
  std::vector<size_t> team_of_;
  size_t most_teams_ = 0;
  std::unordered_map<std::uint64_t, Holders> by_text_, by_gram_;
};

}  // namespace

std::vector<Similarity> find_similar(const std::vector<TeamsCode>& the_class,
                                     const OwnCode& solution) {
  const ClassIndex index(the_class);
  std::vector<Similarity> found(the_class.size());
  for (size_t i = 0; i < the_class.size(); ++i) {
    throw_if_interrupted();
    found[i] = index.similarity_of(i, solution);
  }
  return found;
}

}  // namespace tutor
