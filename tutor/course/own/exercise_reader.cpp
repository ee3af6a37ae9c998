// Reads exercise.txt.
#include <algorithm>
#include <map>
#include <regex>
#include <stdexcept>

#include "common/io/encoding.hpp"
#include "common/io/table.hpp"
#include "tutor/base/ini.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/own/exercise_file.hpp"

namespace tutor {
namespace {

constexpr size_t most_cases = 200;
constexpr size_t largest_total = 4 * largest_case;

// The keys of each kind of section.
const std::map<std::string, std::vector<std::string>> keys = {
    {"exercise", {"teaches", "output", "tolerance", "outliers", "needs", "timed", "stored"}},
    {"output", {"tolerance", "outliers"}},
    {"limits", {}},
    {"stage", {"case", "margin"}},
    {"hidden", {"case", "margin", "reveal"}},
    {"mistake", {"file", "says"}},
};

double parse_number(const std::string& key, const std::string& text) {
  const std::optional<double> number = parse_amount(text);
  if (!number) {
    refuse(cat(key, " must be a number of at least 0, not \"", text, "\""));
  }
  return *number;
}

// The sign is required, since 0.5 could mean a half.
double parse_outliers(const std::string& text) {
  const std::optional<double> percent =
      ends_with(text, "%") ? parse_amount(trim(text.substr(0, text.size() - 1))) : std::nullopt;
  if (!percent || *percent >= 50) {
    refuse(cat("outliers must be a percentage below 50%, such as 0.5%, not \"", text, "\""));
  }
  return *percent;
}

OutputSection parse_output(const std::string& name) {
  static const std::regex form("(?!in[0-9]*\\.)[a-z][a-z0-9_]{0,39}\\.(png|npy)");
  if (!std::regex_match(name, form)) {
    refuse(
        "an output's name has lower-case letters, digits and _, and ends in .png or .npy, as "
        "labels.npy does. Inputs have the names in, in1, in2 and so on");
  }
  return {name, ends_with(name, ".png") ? &png_format : &npy_format};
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
    const IniFile ini =
        read_ini(file_.path(), {"exercise", ExerciseFile::newest_format, {"says", "teaches"}});
    file_.format = ini.format;
    try {
      for (const IniSection& section : ini.sections) {
        take(section);
      }
    } catch (const std::runtime_error& failure) {
      refuse_at(line_, printable(failure.what()));
    }
    line_ = std::max(ini.last_line, 1);
    require_outputs();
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

  void take(const IniSection& section) {
    line_ = section.line;
    open_section(section.heading);
    for (const IniEntry& entry : section.entries) {
      line_ = entry.line;
      require_new_key(entry.key);
      set(entry.key, entry.value);
    }
  }

  void require_format_2(const std::string& what) const {
    if (file_.format < 2) {
      refuse(what + " needs format = 2, in the first line");
    }
  }

  void open_section(const std::string& heading) {
    if (heading.empty()) {
      refuse("expected [exercise]");
    }
    kind_ = common::lower_case(heading.substr(0, heading.find(' ')));
    const std::string name = trim(heading.substr(kind_.size()));
    if (keys.count(kind_) == 0 || name.empty() != (kind_ == "exercise" || kind_ == "limits")) {
      refuse(cat("[", heading,
                 "] is no section. There are: [exercise], [output NAME.npy], [stage NAME], ",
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
    } else if (kind_ == "output") {
      require_format_2("a section for an output");
      file_.outputs.push_back(parse_output(name));
      file_.outputs.back().line = line_;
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
      plain_.format = parse_either(key, value, "png", "npy") ? &png_format : &npy_format;
      plain_.name = cat("out", plain_.format->ending);
      plain_.line = plain_.line != 0 ? plain_.line : line_;
    } else if (key == "tolerance" || key == "outliers") {
      set_leeway(key, value, kind_ == "output" ? file_.outputs.back() : plain_);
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

  void set_leeway(const std::string& key, const std::string& value, OutputSection& output) const {
    if (key == "tolerance") {
      output.tolerance = parse_number(key, value);
      output.line = line_;
    } else {
      require_format_2(key);
      output.outliers = parse_outliers(value);
      output.line = output.tolerance > 0 ? output.line : line_;
    }
  }

  CaseLine parse_case(const std::string& text) {
    CaseLine line = parse_case_line(text, file_.format, file_.folder, samples_);
    line.line = line_;
    total_size_ += line.input_size();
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

  int heading_line() const {
    const auto heading = sections_.find("exercise ");
    return heading != sections_.end() ? heading->second : 1;
  }

  void require_outputs() {
    if (file_.outputs.empty() && plain_.format == nullptr) {
      refuse_at(heading_line(),
                "[exercise] must say what the program writes: output = png, or output = npy");
    }
    if (file_.outputs.empty()) {
      file_.outputs = {plain_};
    } else if (plain_.line != 0) {
      refuse_at(plain_.line, cat("the outputs have sections, such as [output ",
                                 file_.outputs[0].name, "], so describe each of them there"));
    }
    for (const OutputSection& output : file_.outputs) {
      if (output.tolerance >= (output.format->is_picture ? 128 : 1)) {
        refuse_at(output.line,
                  output.format->is_picture
                      ? "with this tolerance a grey picture would pass. It counts levels, of 255"
                      : "with this tolerance an array of zeros would pass. It is a share of the "
                        "largest expected magnitude, such as 1e-5");
      }
    }
  }

  void require_whole() const {
    if (std::count(file_.needs.begin(), file_.needs.end(), Trait::fast) > 0 && !file_.timed) {
      refuse_at(heading_line(), "an exercise that needs fast must say what is timed: timed = CASE");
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
  OutputSection plain_;                              // What [exercise] says of the output.
  std::string kind_;                                 // Of the section that is open.
  std::map<std::string, int> sections_, keys_seen_;  // With their lines.
  size_t cases_ = 0;
  size_t total_size_ = 0;
};

}  // namespace

ExerciseFile read_exercise_file(const fs::path& folder, const fs::path& samples) {
  return Reader(folder, samples).read();
}

}  // namespace tutor
