#include "tutor/analysis/program/findings.hpp"

#include <gtest/gtest.h>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

TEST(Findings, EachIsShownOnceWhereverItsRepeatStands) {
  const auto warning = [](const char* file, int line, const char* message) {
    return Finding{Kind::not_checked, Cause::unknown, {file, line}, message};
  };
  Findings findings = {warning("a.cl", 0, "plugin"), warning("a.cl", 0, "counts"),
                       warning("a.cl", 0, "plugin"), warning("a.cl", 1, "plugin"),
                       warning("b.cl", 1, "plugin")};
  finish(findings, {});
  std::string shown;
  for (const Finding& finding : findings) {
    shown += cat(finding.where.file, ":", finding.where.line, " ", finding.message, "; ");
  }
  EXPECT_EQ(shown, "a.cl:0 plugin; a.cl:0 counts; a.cl:1 plugin; b.cl:1 plugin; ");
}

}  // namespace
}  // namespace tutor
