#include "tests/diagnoses/variant.hpp"

#include <algorithm>
#include <cctype>

#include "tutor/base/text.hpp"

namespace diagnoses {
namespace {

using namespace tutor;

// A text without its white space, and where each remaining character stood.
struct Squeezed {
  explicit Squeezed(const std::string& whole) {
    for (size_t i = 0; i < whole.size(); ++i) {
      if (std::isspace(static_cast<unsigned char>(whole[i])) == 0) {
        text += whole[i];
        places.push_back(i);
      }
    }
  }
  std::string text;
  std::vector<size_t> places;
};

struct Edit {
  std::string old_start, old_end, replacement;
  bool skips = false;

  void apply(std::string& text) const {
    const Squeezed file(text);
    const std::string start = Squeezed(old_start).text;
    const std::string end = Squeezed(old_end).text;
    if (start.empty()) {
      text.insert(0, replacement);
      return;
    }
    const size_t first = file.text.find(start);
    const size_t last =
        first == std::string::npos ? first : file.text.find(end, first + start.size());
    if (last == std::string::npos || file.text.find(start, first + 1) != std::string::npos) {
      throw std::runtime_error("This does not stand exactly once in the solution:\n" + old_start +
                               old_end);
    }
    const size_t from = file.places[first];
    text.replace(from, file.places[last + end.size() - 1] + 1 - from, trim(replacement));
  }
};

SourceFile& file_named(Sources& sources, const std::string& name) {
  if (name == sources.host.name || name == sources.kernel.name) {
    return name == sources.host.name ? sources.host : sources.kernel;
  }
  return sources.headers.emplace_back(SourceFile{name});
}

class Reader {
 public:
  Reader(Variant& variant, fs::path programs) : variant_(variant), programs_(std::move(programs)) {}

  void take(const std::string& line) {
    const std::string word = line.substr(0, line.find(' '));
    const std::string rest = line.substr(std::min(line.size(), word.size() + 1));
    if (word != "+" && (word != "-" || !edit_.replacement.empty())) {
      finish_edit();
    }
    if (word == "-" && rest == "...") {
      edit_.skips = true;
    } else if (word == "-") {
      (edit_.skips ? edit_.old_end : edit_.old_start) += rest + "\n";
    } else if (word == "+") {
      edit_.replacement += rest + "\n";
    } else if (!word.empty() && word != "#") {
      take_directive(word, rest);
    }
  }

  void finish_edit() {
    if (!edit_.old_start.empty() || !edit_.replacement.empty()) {
      if (file_ == nullptr) {
        throw std::runtime_error("An edit needs an `edit FILE` line before it.");
      }
      edit_.apply(file_->text);
    }
    edit_ = {};
  }

 private:
  void take_directive(const std::string& word, const std::string& rest) {
    std::vector<std::string> words = split(rest, ' ');
    words.resize(2);
    std::vector<Expectation>& expectations = variant_.expectations;
    if (word == "expect") {
      expectations.push_back({words[0], words[1]});
    } else if (word == "at" && !expectations.empty()) {
      expectations.back().at = rest;
    } else if (word == "in" && !expectations.empty()) {
      expectations.back().in = rest;
    } else if (word == "fix" && !expectations.empty()) {
      expectations.back().fix = rest;
      variant_.is_explained = variant_.is_searched = true;
    } else if (word == "says" && !expectations.empty()) {
      expectations.back().says.push_back(rest);
    } else if (word == "pattern" && !expectations.empty()) {
      expectations.back().pattern = rest;
    } else if (word == "timeout") {
      variant_.timeout_seconds = std::stoi(rest);
    } else if (word == "edit") {
      file_ = &file_named(variant_.sources, rest);
    } else if (word == "environment") {
      variant_.environment[words[0]] = words[1];
    } else if (word == "replace") {
      if (ends_with(words[0], ".c")) {
        variant_.sources.host.name = words[0];
      }
      file_ = &file_named(variant_.sources, words[0]);
      file_->text = words[1].empty() ? "" : read_bytes(programs_ / words[1]);
    } else {
      throw std::runtime_error(cat("This line is unknown or out of place: ", word, " ", rest));
    }
  }

  Variant& variant_;
  fs::path programs_;
  SourceFile* file_ = nullptr;
  Edit edit_;
};

}  // namespace

Variant load_variant(const fs::path& file, const std::string& title, Sources solution) {
  Variant variant = {title};
  variant.sources = std::move(solution);
  variant.sources.host.path.clear();
  variant.sources.kernel.path.clear();
  const std::string original = variant.sources.fingerprint();

  Reader reader(variant, file.parent_path() / "programs");
  bool inside = false;
  for (const std::string& line : split(read_bytes(file), '\n')) {
    if (starts_with(line, "=== ")) {
      const std::vector<std::string> words = split(line, ' ');
      inside = words.at(2) == title;
      if (inside) {
        variant.is_right = words[1] != "wrong";
        const auto has = [&](const char* word) {
          return std::count(words.begin() + 3, words.end(), word) > 0;
        };
        variant.is_whole = variant.is_right || has("quick") || has("whole");
        variant.is_searched = has("searched");
        variant.is_unaided = has("unaided");
        variant.is_explained = has("explained") || variant.is_searched;
        variant.poses_as_gpu = has("gpu");
        if (has("finished")) {
          variant.poses_as_gpu.reset();
        }
      }
    } else if (inside) {
      reader.take(line);
    }
  }
  reader.finish_edit();
  const bool expects_a_place = !variant.expectations.empty() &&
                               !(variant.expectations[0].at + variant.expectations[0].in).empty();
  if (variant.sources.fingerprint() == original || (!variant.is_right && !expects_a_place)) {
    throw std::runtime_error(
        cat(file.string(), ": ", title, " is missing, changes nothing, or expects no place"));
  }
  return variant;
}

}  // namespace diagnoses
