// What the tests of the instructor's kit share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/course.hpp"
#include "tests/failure.hpp"
#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"

namespace tutor {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline Sources solution(const std::string& name) {
  return solution_sources(the_course(), the_course().find(name));
}

inline Sources skeleton(const std::string& name) {
  return skeleton_sources(the_course(), the_course().find(name));
}

// Asked of bubblewrap itself, so that a fault in our sandbox fails a test and does not skip it.
inline bool bubblewrap_starts() {
  return run_process({{"bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"}})
      .succeeded();
}

// A test with a folder of its own.
class InFolder : public testing::Test {
 protected:
  fs::path at(const fs::path& relative) const { return folder_.path() / relative; }
  fs::path put(const fs::path& relative, const std::string& bytes) const {
    write_bytes(at(relative), bytes);
    return at(relative);
  }
  ProcessResult run(std::vector<std::string> words) const {
    Command command = {std::move(words), folder_.path()};
    command.limits.cpu_seconds = command.limits.wall_seconds = 3600;
    return run_process(command);
  }
  void shell(const std::string& script) const {
    const ProcessResult result = run({"sh", "-ec", script});
    ASSERT_TRUE(result.succeeded()) << script << "\n" << result.out << result.err;
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace tutor
