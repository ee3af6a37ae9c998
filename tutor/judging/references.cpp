#include "tutor/judging/references.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/profile/profile.hpp"
#include "tutor/base/memo.hpp"
#include "tutor/course/own/own_exercises.hpp"
#include "tutor/course/own/own_spec.hpp"
#include "tutor/judging/case_run.hpp"
#include "tutor/judging/efficiency.hpp"
#include "tutor/judging/profiling.hpp"

namespace tutor {
namespace {

std::string fingerprint_of_inputs(const Case& test) {
  std::string all = join(test.arguments(), "\n");
  for (const InputFile& input : test.inputs) {
    const Grid& grid = input.grid;
    all += cat("\n", grid.width, " ", grid.height, " ", grid.shape.size(), " ",
               fingerprint({reinterpret_cast<const char*>(grid.values.data()),
                            grid.values.size() * sizeof(double)}));
  }
  return all;
}

Findings explain_failure(const Run& run, int timeout_seconds) {
  if (Findings failed = find_failed_call(run); !failed.empty()) {
    return failed;
  }
  return !run.process.succeeded() ? explain_ending(run, timeout_seconds)
                                  : Findings{missing_output(run)};
}

// By their files' names.
using Outputs = std::map<std::string, Grid>;

class References {
 public:
  References(const Course& course, const Exercise& exercise, Settings settings)
      : file_(exercise.own),
        fingerprint_(fingerprint_of(course, exercise)),
        settings_(std::move(settings)) {
    settings_.pose_as_gpu.reset();
    settings_.execute =
        settings_.execute_reference ? settings_.execute_reference : settings_.execute;
    const Sources& solution = sources_[""] = solution_sources(course, exercise);
    for (const MistakeSection& mistake : file_->mistakes) {
      sources_[mistake.name] = mistaken_sources(solution, mistake);
    }
  }

  // A class shares these, and so do the checks of one `watch`.
  Grid output(const Case& test, int line, const std::string& mistake) {
    static Memo<Outputs> outputs;
    const Outputs& all =
        outputs.get(cat(settings_.device.position, " ", mistake, " ",
                        sources_.at(mistake).fingerprint(), " ", fingerprint_of_inputs(test)),
                    [&] { return run(test, line, mistake); });
    return all.empty() ? Grid() : all.at(test.output_file());
  }

  double count(const Spec& spec, Measure measure) {
    static Memo<Profile> profiles;
    const auto profile = [&] {
      try {
        return profile_of_solution(program(""), spec);
      } catch (const UnknownCounts& failure) {
        common::refuse_line(short_path(file_->path()), file_->limits.front().line,
                            cat("this limit cannot be worked out here. ", failure.what()));
      }
    };
    return measured(profiles.get(cat(fingerprint_, " ", settings_.seed), profile), measure);
  }

 private:
  const Program& program(const std::string& mistake) {
    return *programs_.get(
        mistake, [&] { return std::make_unique<Program>(sources_.at(mistake), settings_); });
  }

  Outputs run(const Case& test, int line, const std::string& mistake) {
    const bool is_solution = mistake.empty();
    const Program& made = program(mistake);
    if (made.compiled().executable.empty()) {
      throw_if_interrupted();
      return is_solution
                 ? fail(line, explain_compile_error(made.sources(), made.compiled().compiler))
                 : Outputs();
    }
    // With another poison than a checked program gets, so that what the solution leaves unwritten
    // does not pass for right.
    Conditions conditions;
    conditions.poison = is_solution ? protocol::second_poison : protocol::first_poison;
    Run run = run_case(made, test, conditions);
    throw_if_interrupted();
    if (!run.output) {
      return is_solution ? fail(line, explain_failure(run, settings_.timeout_seconds).front())
                         : Outputs();
    }
    const std::vector<OutputFile> files = test.output_files();
    Outputs outputs;
    for (size_t i = 0; i < files.size(); ++i) {
      outputs[files[i].name] = std::move(i == 0 ? *run.output : run.other_outputs[i - 1]);
    }
    return outputs;
  }

  Outputs fail(int line, const Finding& why) const {
    throw std::runtime_error(printable(trim(
        cat(short_path(file_->path()), ":", line, ": the solution gives no output for this case.\n",
            place_in(sources_.at(""), why.where), ": ", why.message, "\n", why.log))));
  }

  std::shared_ptr<const ExerciseFile> file_;
  std::string fingerprint_;
  Settings settings_;
  std::map<std::string, Sources> sources_;  // By mistake. The solution has no name.
  Memo<std::unique_ptr<Program>> programs_;
};

}  // namespace

Spec spec_to_judge(const Course& course, const Exercise& exercise, const Settings& settings) {
  if (!exercise.own || !course.has_solution(exercise)) {
    return course.spec(exercise, settings.seed);
  }
  const auto references = std::make_shared<References>(course, exercise, settings);
  const OutputMaker output = [references](const Case& test, int line, const std::string& mistake) {
    return references->output(test, line, mistake);
  };
  return own_spec(*exercise.own, settings.seed, output,
                  [=, file = exercise.own, seed = settings.seed](Measure measure) {
                    return references->count(own_spec(*file, seed, output), measure);
                  });
}

Profile profile_of_solution(const Program& solution, const Spec& spec) {
  const Settings& settings = solution.settings();
  for (const auto obstacle : {missing_for_model, why_counts_differ}) {
    if (const std::optional<std::string> why = obstacle(settings)) {
      throw UnknownCounts(*why);
    }
  }
  if (solution.compiled().executable.empty()) {
    throw UnknownCounts("The solution does not compile.");
  }
  const Record run = profile_case(solution, spec).run;
  const std::string failure = report_profile(run, settings.timeout_seconds).failure;
  if (!failure.empty()) {
    throw UnknownCounts("The solution cannot be profiled. " + failure);
  }
  return run.profile;
}

Sources mistaken_sources(Sources solution, const MistakeSection& mistake) {
  for (const fs::path& path : mistake.files) {
    SourceFile& file = path.extension() == ".cl" ? solution.kernel : solution.host;
    file = {file.name, path, common::read_text(path)};
  }
  return solution;
}

std::string place_in(const Sources& sources, const Location& where) {
  const SourceFile* file = sources.find(where.file);
  return cat(file != nullptr && !file->path.empty() ? short_path(file->path) : where.file, ":",
             std::max(where.line, 1));
}

}  // namespace tutor
