// What the tests of the instructor's kit share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tutor/base/process.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/sources.hpp"

namespace tutor {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline const Course& the_course() {
  static const Course course = load_course(COURSE_ROOT);
  return course;
}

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

// The message of what `action` throws. Empty if it throws nothing.
template <typename Action>
std::string failure_of(const Action& action) try {
  action();
  return "";
} catch (const std::exception& failure) {
  return failure.what();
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
