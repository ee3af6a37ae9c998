#include "tutor/course/own/exercise_file.hpp"

#include <algorithm>
#include <set>

#include "tutor/base/text.hpp"

namespace tutor {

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

fs::path ExerciseFile::stored_output(const CaseLine& line, size_t output,
                                     const std::string& mistake) const {
  return folder / "expected" /
         cat(fingerprint(line.text()), mistake.empty() ? "" : "-", mistake,
             outputs.size() > 1 ? "-" + outputs[output].name : outputs[output].format->ending);
}

std::string exercise_file_text(const ExerciseFile& file) {
  std::string text = cat("format = ", file.format, "\n\n[exercise]\n");
  const auto add = [&](bool is_set, const std::string& key, const auto& value) {
    text += is_set ? cat(key, " = ", value, "\n") : "";
  };
  std::vector<std::string> needs(file.needs.size());
  std::transform(file.needs.begin(), file.needs.end(), needs.begin(),
                 [](Trait trait) { return to_string(trait); });
  add(!file.teaches.empty(), "teaches", file.teaches);
  const auto add_leeway = [&](const OutputSection& output) {
    add(true, "tolerance", output.tolerance);
    add(output.outliers > 0, "outliers", cat(output.outliers, "%"));
  };
  const OutputSection& first = file.outputs.front();
  const bool has_plain_output = file.outputs.size() == 1 && starts_with(first.name, "out.");
  if (has_plain_output) {
    add(true, "output", first.format->is_picture ? "png" : "npy");
    add_leeway(first);
  }
  add(!needs.empty(), "needs", join(needs, " "));
  add(file.timed.has_value(), "timed", file.timed.value_or(CaseLine()).text());
  add(file.stored_seed.has_value(), "stored", file.stored_seed.value_or(0));
  for (const OutputSection& output :
       has_plain_output ? std::vector<OutputSection>() : file.outputs) {
    text += cat("\n[output ", output.name, "]\n");
    add_leeway(output);
  }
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
