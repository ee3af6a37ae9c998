#include "tutor/instructor/grading/register.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/io/file.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/records.hpp"

namespace tutor {
namespace {

constexpr int register_format = 2;

Register from_results(const OutFolder& out, const std::vector<Submission>& present) {
  std::map<fs::path, std::string> names;
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(out.results_dir(), none)) {
    if (file.extension() == ".json") {
      names[file] = file.stem();
    }
  }
  for (const Submission& submission : present) {
    names.erase(out.result(submission.student));
  }
  Register known;
  for (const auto& [file, name] : names) {
    known.submissions.push_back({name});
  }
  return known;
}

}  // namespace

Register read_register(const OutFolder& out, const std::vector<Submission>& present) try {
  if (!fs::exists(out.known())) {
    return from_results(out, present);
  }
  const Json json = read_stored(out.known(), register_format);
  Register known = {{}, json.at("strays"), json.at("overridden_work")};
  if (json.at("format") > 1) {
    known.uploaded = json.at("uploaded");
    known.uploaded_roster = json.at("uploaded_roster");
  }
  for (const Json& one : json.at("submissions")) {
    known.submissions.push_back({one.at("student"), one.at("number"), {}, one.at("moodle_folder")});
  }
  return known;
} catch (const Json::exception& failure) {
  common::refuse(out.known(), cat("it is damaged: ", failure.what()));
}

void write_register(const OutFolder& out, const Register& known) {
  Json json = {{"format", register_format},  {"submissions", Json::array()},
               {"strays", known.strays},     {"overridden_work", known.overridden_work},
               {"uploaded", known.uploaded}, {"uploaded_roster", known.uploaded_roster}};
  for (const Submission& one : known.submissions) {
    json["submissions"].push_back({{"student", one.student},
                                   {"number", one.platform_id},
                                   {"moodle_folder", one.moodle_folder}});
  }
  write_bytes(out.known(), json_text(json));
}

}  // namespace tutor
