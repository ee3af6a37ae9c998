#include "tutor/course/own/exercise_file.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <stdexcept>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

constexpr int exercise_format = 1;
constexpr std::uintmax_t largest_file = 1 << 20;
constexpr size_t most_cases = 200;
constexpr size_t largest_total = 4 * largest_case;

// The keys of each kind of section.
const std::map<std::string, std::vector<std::string>> keys = {
    {"exercise", {"teaches", "output", "tolerance", "needs", "timed", "stored"}},
    {"limits", {}},
    {"stage", {"case", "margin"}},
    {"hidden", {"case", "margin", "reveal"}},
    {"mistake", {"file", "says"}},
};

// A sentence may speak of a #define, so there a comment's # has a space on either side.
std::string without_comment(const std::string& line) {
  const std::string key = common::lower_case(trim(line.substr(0, line.find('='))));
  const bool is_prose = key == "says" || key == "teaches";
  return trim(line.substr(0, (line + " ").find(is_prose ? " # " : "#")));
}

double parse_number(const std::string& key, const std::string& text) {
  const std::string number = replace_all(text, ",", ".");
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (number.empty() || number.find_first_not_of("0123456789.eE+-") != std::string::npos ||
      *end != '\0' || value < 0 || value > 1e15) {
    refuse(cat(key, " must be a number of at least 0, not \"", text, "\""));
  }
  return value;
}

int parse_whole_number(const std::string& key, const std::string& text) {
  if (text.empty() || text.size() > 9 || text.find_first_not_of("0123456789") != text.npos) {
    refuse(cat(key, " must be a whole number, not \"", text, "\""));
  }
  return std::stoi(text);
}

// Whether it is the first of the two.
bool parse_either(const std::string& key, const std::string& text, const std::string& first,
                  const std::string& second) {
  const std::string word = common::lower_case(text);
  if (word != first && word != second) {
    refuse(cat(key, " must be ", first, " or ", second, ", not \"", text, "\""));
  }
  return word == first;
}

std::vector<Trait> parse_traits(const std::string& text) {
  std::vector<Trait> traits;
  for (const std::string& word : split(replace_all(common::lower_case(text), ",", " "), ' ')) {
    if (const std::optional<Trait> trait = named<Trait>(word)) {
      traits.push_back(*trait);
    } else if (!word.empty()) {
      refuse(cat("there is no trait \"", word, "\". There are: ", join(names_of(Trait()), ", ")));
    }
  }
  return traits;
}

class Reader {
 public:
  Reader(const fs::path& folder, fs::path samples) : file_{folder}, samples_(std::move(samples)) {}

  ExerciseFile read() {
    if (fs::is_regular_file(file_.path()) && fs::file_size(file_.path()) > largest_file) {
      common::refuse(short_path(file_.path()), "it may hold at most 1 MiB");
    }
    for (const std::string& line : split(common::read_text(file_.path()), '\n')) {
      ++line_;
      try {
        take(without_comment(on_one_line(line)));
      } catch (const std::runtime_error& failure) {
        refuse_at(line_, printable(failure.what()));
      }
    }
    require_whole();
    const auto secrecy = [](const StageSection& stage) {
      return std::pair(stage.hidden, stage.hidden && !stage.revealed);
    };
    std::stable_sort(
        file_.stages.begin(), file_.stages.end(),
        [&](const StageSection& a, const StageSection& b) { return secrecy(a) < secrecy(b); });
    return file_;
  }

 private:
  [[noreturn]] void refuse_at(int line, const std::string& cause) const {
    common::refuse_line(short_path(file_.path()), line, cause);
  }

  void take(const std::string& line) {
    if (line.empty()) {
      return;
    }
    const size_t equals = line.find('=');
    const std::string key = common::lower_case(trim(line.substr(0, equals)));
    const std::string value = equals == line.npos ? "" : trim(line.substr(equals + 1));
    if (!has_format_) {
      if (key != "format" || value != cat(exercise_format)) {
        refuse(key == "format" && std::atof(value.c_str()) > exercise_format
                   ? "this exercise is for a newer cltutor"
                   : cat("the file starts with the line: format = ", exercise_format));
      }
      has_format_ = true;
    } else if (line.front() == '[' && line.back() == ']') {
      open_section(trim(line.substr(1, line.size() - 2)));
    } else if (equals == line.npos || kind_.empty()) {
      refuse(kind_.empty() ? "expected [exercise]" : "expected [SECTION], or KEY = VALUE");
    } else {
      require_new_key(key);
      set(key, value);
    }
  }

  void open_section(const std::string& heading) {
    kind_ = common::lower_case(heading.substr(0, heading.find(' ')));
    const std::string name = trim(heading.substr(kind_.size()));
    if (keys.count(kind_) == 0 || name.empty() != (kind_ == "exercise" || kind_ == "limits")) {
      refuse(cat("[", heading, "] is no section. There are: [exercise], [stage NAME], ",
                 "[hidden NAME], [mistake NAME] and [limits]"));
    }
    // A rubric names stages of both kinds alike, in any case.
    const std::string identity =
        cat(kind_ == "hidden" ? "stage" : kind_, " ", common::lower_case(name));
    if (const auto [earlier, is_new] = sections_.emplace(identity, line_); !is_new) {
      refuse(cat("line ", earlier->second, " has a section of this name already"));
    }
    keys_seen_.clear();
    if (kind_ == "stage" || kind_ == "hidden") {
      file_.stages.push_back({name, line_, kind_ == "hidden"});
    } else if (kind_ == "mistake") {
      if (!is_plain_name(name)) {
        refuse("a mistake's name has lower-case letters, digits and _, such as edge_not_clamped");
      }
      file_.mistakes.push_back({name, line_});
    }
  }

  void require_new_key(const std::string& key) {
    std::vector<std::string> known = keys.at(kind_);
    if (kind_ == "limits") {
      append(known, names_of(Measure()));
    }
    if (std::count(known.begin(), known.end(), key) == 0) {
      known.erase(std::remove(known.begin(), known.end(), "stored"), known.end());
      refuse(cat("[", kind_, "] has no key \"", key, "\". It has: ", join(known, ", ")));
    }
    const auto [earlier, is_new] = keys_seen_.emplace(key, line_);
    if (!is_new && key != "case" && key != "file") {
      refuse(cat("line ", earlier->second, " sets ", key, " already"));
    }
  }

  void set(const std::string& key, const std::string& value) {
    if (kind_ == "limits") {
      file_.limits.push_back({*named<Measure>(key), parse_number(key, value), line_});
    } else if (key == "timed") {
      file_.timed = parse_case(value);
    } else if (key == "teaches") {
      file_.teaches = printable(value);
    } else if (key == "output") {
      file_.output = parse_either(key, value, "png", "npy") ? &png_format : &npy_format;
    } else if (key == "tolerance") {
      file_.tolerance = parse_number(key, value);
      tolerance_line_ = line_;
    } else if (key == "needs") {
      file_.needs = parse_traits(value);
    } else if (key == "stored") {
      file_.stored_seed = parse_whole_number(key, value);
    } else if (key == "case") {
      file_.stages.back().cases.push_back(parse_case(value));
    } else if (key == "margin") {
      file_.stages.back().margin = parse_whole_number(key, value);
    } else if (key == "reveal") {
      file_.stages.back().revealed = parse_either(key, value, "yes", "no");
    } else if (key == "file") {
      add_wrong_file(value, file_.mistakes.back());
    } else {
      file_.mistakes.back().says = printable(value);
    }
  }

  CaseLine parse_case(const std::string& text) {
    CaseLine line = parse_case_line(text, file_.folder, samples_);
    line.line = line_;
    total_size_ += line.size();
    if (++cases_ > most_cases || total_size_ > largest_total) {
      refuse(cat("this is one case too many: an exercise may have ", most_cases, ", with ",
                 largest_total, " pixels or values in all"));
    }
    return line;
  }

  void add_wrong_file(const std::string& name, MistakeSection& mistake) const {
    const fs::path file = file_inside(file_.folder, name);
    if (file.extension() != ".cl" && file.extension() != ".cpp") {
      refuse(
          cat("a mistake's file is a kernel (.cl) or a host program (.cpp), not \"", name, "\""));
    }
    if (!fs::is_regular_file(file)) {
      refuse(cat("there is no file ", name, " in the exercise's folder"));
    }
    for (const fs::path& earlier : mistake.files) {
      if (earlier.extension() == file.extension()) {
        refuse("a mistake has at most one kernel and one host program");
      }
    }
    mistake.files.push_back(file);
  }

  void require_whole() const {
    const auto heading = sections_.find("exercise ");
    if (file_.output == nullptr) {
      refuse_at(heading != sections_.end() ? heading->second : 1,
                "[exercise] must say what the program writes: output = png, or output = npy");
    }
    if (file_.tolerance >= (file_.output->is_picture ? 128 : 1)) {
      refuse_at(tolerance_line_,
                file_.output->is_picture
                    ? "with this tolerance a grey picture would pass. It counts levels, of 255"
                    : "with this tolerance an array of zeros would pass. It is a share of the "
                      "largest expected magnitude, such as 1e-5");
    }
    if (std::count(file_.needs.begin(), file_.needs.end(), Trait::fast) > 0 && !file_.timed) {
      refuse_at(heading->second,
                "an exercise that needs fast must say what is timed: timed = CASE");
    }
    for (const LimitLine& limit : file_.limits) {
      if (limit.most < 1 && !file_.stored_seed) {
        refuse_at(limit.line, "a limit is a multiple of the solution's count, so at least 1");
      }
    }
    for (const StageSection& stage : file_.stages) {
      if (stage.cases.empty()) {
        refuse_at(stage.line, "this stage has no case. Add one, such as: case = noise:19x7");
      }
    }
    if (std::all_of(file_.stages.begin(), file_.stages.end(),
                    [](const StageSection& stage) { return stage.hidden; })) {
      refuse_at(line_, "students need a [stage NAME] that is not hidden, to check their work by");
    }
    for (const MistakeSection& mistake : file_.mistakes) {
      if (mistake.says.empty() || (mistake.files.empty() && !file_.stored_seed)) {
        refuse_at(mistake.line,
                  "a mistake needs file = ITS KERNEL OR PROGRAM, and says = A SENTENCE");
      }
    }
  }

  ExerciseFile file_;
  fs::path samples_;
  int line_ = 0;
  int tolerance_line_ = 0;
  bool has_format_ = false;
  std::string kind_;                                 // Of the section that is open.
  std::map<std::string, int> sections_, keys_seen_;  // With their lines.
  size_t cases_ = 0;
  size_t total_size_ = 0;
};

}  // namespace

std::vector<CaseLine> ExerciseFile::all_cases() const {
  std::vector<CaseLine> cases;
  for (const StageSection& stage : stages) {
    append(cases, stage.cases);
  }
  if (timed) {
    cases.push_back(*timed);
  }
  return cases;
}

std::vector<fs::path> ExerciseFile::files_named() const {
  std::set<fs::path> files;
  for (const CaseLine& line : all_cases()) {
    for (const InputWord& input : line.inputs) {
      if (input.file == (folder / line.words[input.position]).lexically_normal()) {
        files.insert(input.file);
      }
    }
  }
  for (const MistakeSection& mistake : mistakes) {
    files.insert(mistake.files.begin(), mistake.files.end());
  }
  return {files.begin(), files.end()};
}

fs::path ExerciseFile::stored_output(const CaseLine& line, const std::string& mistake) const {
  return folder / "expected" /
         cat(fingerprint(line.text()), mistake.empty() ? "" : "-", mistake, output->ending);
}

ExerciseFile read_exercise_file(const fs::path& folder, const fs::path& samples) {
  return Reader(folder, samples).read();
}

std::string exercise_file_text(const ExerciseFile& file) {
  std::string text = cat("format = ", exercise_format, "\n\n[exercise]\n");
  const auto add = [&](bool is_set, const std::string& key, const auto& value) {
    text += is_set ? cat(key, " = ", value, "\n") : "";
  };
  std::vector<std::string> needs(file.needs.size());
  std::transform(file.needs.begin(), file.needs.end(), needs.begin(),
                 [](Trait trait) { return to_string(trait); });
  add(!file.teaches.empty(), "teaches", file.teaches);
  add(true, "output", file.output->is_picture ? "png" : "npy");
  add(true, "tolerance", file.tolerance);
  add(!needs.empty(), "needs", join(needs, " "));
  add(file.timed.has_value(), "timed", file.timed.value_or(CaseLine()).text());
  add(file.stored_seed.has_value(), "stored", file.stored_seed.value_or(0));
  text += file.limits.empty() ? "" : "\n[limits]\n";
  for (const LimitLine& limit : file.limits) {
    add(true, to_string(limit.measure), limit.most);
  }
  for (const StageSection& stage : file.stages) {
    text += cat("\n[", stage.hidden ? "hidden " : "stage ", stage.name, "]\n");
    add(stage.revealed, "reveal", "yes");
    add(stage.margin > 0, "margin", stage.margin);
    for (const CaseLine& line : stage.cases) {
      add(true, "case", line.text());
    }
  }
  for (const MistakeSection& mistake : file.mistakes) {
    text += cat("\n[mistake ", mistake.name, "]\n");
    for (const fs::path& wrong : mistake.files) {
      add(true, "file", wrong.lexically_relative(file.folder).string());
    }
    add(true, "says", mistake.says);
  }
  return text;
}

bool is_plain_name(const std::string& name) {
  constexpr size_t longest = 40;
  return !name.empty() && name.size() <= longest && name[0] >= 'a' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == name.npos;
}

}  // namespace tutor
