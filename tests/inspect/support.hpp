// Runs the commands that take any program, on a copy of programs/.
#pragma once

#include <nlohmann/json.hpp>

#include "tests/common/support.hpp"
#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"
#include "tutor/running/kernel_source.hpp"
#include "tutor/running/simulator_state.hpp"

using Lines = std::vector<std::string>;
using nlohmann::json;

class Inspect : public InScratchFolder {
 protected:
  Inspect() { fs::copy(SOURCE_DIR "/tests/inspect/programs", ".", fs::copy_options::recursive); }

  void SetUp() override {
    if (const auto missing = tutor::missing_for_model({tutor::choose_device("")})) {
      GTEST_SKIP() << *missing;
    }
  }

  // The command is "$0".
  static tutor::ProcessResult shell(const std::string& line) {
    tutor::Command command = {
        {"bash", "-c", line, tutor::own_executable().parent_path() / "cltutor"}};
    command.limits.file_bytes = size_t{8} << 30;
    return tutor::run_process(command);
  }

  static void build(const std::string& name) {
    ASSERT_TRUE(shell(tutor::cat("cc -g -w ", name, ".c -lOpenCL -o ", name)).succeeded());
  }

  // Each finding as "kind cause file:line". `before` goes before the command.
  Lines findings(const std::string& arguments, const std::string& before = "") {
    last = shell(before + " \"$0\" inspect --json " + arguments);
    Lines all;
    const json report = json::parse(last.out);
    for (const json& finding : report["exercises"][0]["findings"]) {
      const int line = finding["line"];
      all.push_back(tutor::cat(
          finding["kind"].get<std::string>(), " ", finding["cause"].get<std::string>(),
          line == 0 ? "" : tutor::cat(" ", finding["file"].get<std::string>(), ":", line)));
    }
    return all;
  }

  // "host.c:12", for the first line that holds the text.
  static std::string at(const std::string& file, const std::string& text) {
    const std::string all = contents(file);
    return tutor::cat(fs::path(file).filename().string(), ":", tutor::line_at(all, all.find(text)));
  }

  // The arguments that have launch.c run a kernel with this body, whose first line is line 2.
  static std::string launching(const std::string& body, const std::string& sizes = "64 64") {
    save("work.cl", "kernel void work(global int* in, global int* out) {\n" + body + "\n}\n");
    return "launch.c -- work.cl " + sizes;
  }

  const std::string in_part = "not_checked partly_simulated";
  tutor::ProcessResult last;
};

// Those that take long, or need more than the course does.
class InspectLong : public Inspect {};
