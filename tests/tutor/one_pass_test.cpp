// What Part 5's solutions promise beyond their specs: any limits of a device, and any floats.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "tests/course.hpp"
#include "tutor/course/cases/arrays.hpp"
#include "tutor/judging/case_run.hpp"
#include "tutor/running/devices.hpp"

namespace tutor {
namespace {

class OnePass : public testing::Test {
 protected:
  void SetUp() override {
    settings.device = choose_device("");
    settings.pose_as_gpu = true;
    if (const std::optional<std::string> missing = missing_for_model(settings)) {
      GTEST_SKIP() << *missing;
    }
  }

  Program solution_of(const std::string& name) const {
    return {solution_sources(the_course(), the_course().find(name)), settings};
  }

  static Case case_of(const std::string& name) {
    const Spec spec = the_course().spec(the_course().find(name), 1);
    return *find_largest_case(spec, spec.size_for_schedules);
  }

  // The groups run in reverse, so that every fallback is taken too.
  static Conditions small_device(size_t items, size_t local_bytes) {
    Conditions conditions;
    conditions.max_group = items;
    conditions.simulated.emplace();
    conditions.simulated->local_bytes = local_bytes;
    conditions.simulated->schedules = {{simulator::Schedule::Order::reversed}};
    return conditions;
  }

  void expect_right(const Program& program, const Case& test, size_t items, size_t local_bytes) {
    SCOPED_TRACE(cat(items, " work-items, ", local_bytes, " bytes"));
    const tutor::Run run = run_case(program, test, small_device(items, local_bytes));
    EXPECT_TRUE(run.gives(test.expect(test))) << run.process.err;
    EXPECT_TRUE(run.errors.empty());
    EXPECT_TRUE(run.saw_launch());
    for (const event::LaunchEnd* launch : run.all<event::LaunchEnd>()) {
      EXPECT_LE(launch->local_bytes, local_bytes);
    }
  }

  Settings settings;
};

TEST_F(OnePass, TheScanFitsTheSmallestDevices) {
  const Program program = solution_of("scan_fast");
  const Case test = case_of("scan_fast");
  expect_right(program, test, 1, 1024);
  expect_right(program, test, 256, 1024);
  expect_right(program, test, 100, 2000);
}

TEST_F(OnePass, TheSortFitsSmallDevicesOrSaysWhyNot) {
  const Program program = solution_of("sort_fast");
  const Case test = case_of("sort_fast");
  expect_right(program, test, 256, 4352);
  expect_right(program, test, 100, 6400);
  EXPECT_TRUE(contains(run_case(program, test, small_device(256, 4348)).process.err,
                       "too little local memory"));
}

// A status word must tell every one of these from "not yet".
TEST_F(OnePass, TheScanCarriesZeroInfinityAndEveryNaN) {
  const std::uint64_t all_bits = ~std::uint64_t{0};
  double last_nan = 0;
  std::memcpy(&last_nan, &all_bits, sizeof(last_nan));
  const Program program = solution_of("scan_fast");
  for (const bool gpu : {true, false}) {
    settings.pose_as_gpu = gpu;
    std::vector<double> values(900);
    values[300] = HUGE_VAL;
    values[600] = last_nan;
    const Case test = case_for({"special values", as_sequence(values)}, npy_format);
    const tutor::Run run = run_case(program, test, small_device(2, 1024));
    ASSERT_TRUE(run.output) << run.process.err;
    for (size_t i = 0; i < values.size(); ++i) {
      const double sum = run.output->values.at(i);
      ASSERT_TRUE(i < 300 ? sum == 0 : i < 600 ? sum == HUGE_VAL : std::isnan(sum)) << i;
    }
  }
}

}  // namespace
}  // namespace tutor
