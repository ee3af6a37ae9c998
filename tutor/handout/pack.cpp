#include "tutor/handout/pack.hpp"

#include "common/check.hpp"
#include "common/io/file.hpp"
#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"
#include "tutor/submissions/archive.hpp"

namespace tutor {

std::vector<Work> pack(const Course& course, const std::vector<Exercise>& exercises,
                       const fs::path& student_folder, const fs::path& archive) {
  if (common::ending_of(archive) != ".zip") {
    throw common::UsageError(archive.string() + ": the archive's name must end in .zip");
  }
  FileTree files;
  std::vector<std::string> packed(exercises.size());
  for (size_t i = 0; i < exercises.size(); ++i) {
    const Sources sources = student_sources(course, exercises[i], student_folder);
    if (is_untouched(course, exercises[i], sources)) {
      continue;
    }
    packed[i] = sources.fingerprint();
    for (const SourceFile& file : sources.all()) {
      if (!file.path.empty()) {
        files[file.path.lexically_relative(student_folder)] = {file.text};
      }
    }
  }
  if (files.empty()) {
    throw std::runtime_error("There is nothing to pack: no exercise differs from its skeleton.");
  }
  write_zip(archive, files);

  std::vector<Work> work =
      collect_work(course, exercises, {"", "", {{fs::canonical(archive), "work.zip"}}});
  for (size_t i = 0; i < exercises.size(); ++i) {
    if ((work[i].sources ? work[i].sources->fingerprint() : "") != packed[i]) {
      throw std::runtime_error(cat(archive.string(), " does not give back your work on ",
                                   exercises[i].name, ", so do not hand it in. ", work[i].doubt));
    }
  }
  return work;
}

std::string sha256_of(const fs::path& file) {
  constexpr size_t digits = 64;
  for (Command command : {Command{{"sha256sum"}}, Command{{"shasum", "-a", "256"}}}) {
    command.words.push_back(fs::absolute(file));
    const ProcessResult result = run_process(command);
    if (result.succeeded()) {
      return result.out.substr(result.out.find_first_not_of('\\'), digits);
    }
  }
  throw std::runtime_error("There is no receipt, as neither sha256sum nor shasum can be run.");
}

}  // namespace tutor
