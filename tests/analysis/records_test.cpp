// The diagnoses that only read, on stored records: no driver, compiler or exercise takes part.
// `diagnose FILE TITLE --record tests/analysis/records/TITLE` stores a wrong program's record.
#include <gtest/gtest.h>

#include "tutor/analysis/host/host.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

// The host program stands in as one line for each call, which holds its function's name.
Record stored(const std::string& title) {
  const fs::path folder = fs::path(SOURCE_DIR) / "tests/analysis/records" / title;
  Record record = {{{"host.cpp"}, {"kernel.cl"}}};
  record.trace = parse_trace(read_bytes(folder / protocol::trace_file));
  record.errors = parse_oclgrind_log(read_bytes(folder / "oclgrind.log"));
  for (Call& call : record.trace.calls) {
    call.where = {"host.cpp", static_cast<int>(call.position)};
    record.sources.host.text += call.function + "\n";
    record.sources.kernel.text += call.get(field::source);
  }
  return record;
}

void expect_first(const Findings& findings, const Record& record, Cause cause,
                  const std::string& at, const std::string& says) {
  ASSERT_FALSE(findings.empty());
  const Finding& first = findings.front();
  EXPECT_EQ(to_string(first.cause), to_string(cause));
  EXPECT_PRED2(contains, line_text(record.sources.find(first.where.file)->text, first.where.line),
               at);
  EXPECT_PRED2(contains, first.message, says);
}

TEST(Records, ALeakIsAtItsCreation) {
  const Record record = stored("buffers_leaked");
  expect_first(find_leaks(record.trace), record, Cause::buffer_leaked, "clCreateBuffer",
               "never released");
  EXPECT_EQ(find_leaks(record.trace).size(), 2U);
}

TEST(Records, OutOfResourcesAfterALaunchMayBeTheKernelsFault) {
  const Trace sound = stored("buffers_leaked").trace;
  const auto cause_if = [&](const std::string& function, int status) {
    Call failed = *sound.first_successful(function);
    failed.fields[field::status.key] = cat(static_cast<std::uint64_t>(status));
    return explain_failed_call(sound, failed).cause;
  };
  EXPECT_EQ(cause_if("clEnqueueNDRangeKernel", CL_OUT_OF_RESOURCES), Cause::out_of_resources);
  EXPECT_EQ(cause_if("clEnqueueReadBuffer", CL_OUT_OF_HOST_MEMORY), Cause::out_of_resources);
  EXPECT_EQ(cause_if("clEnqueueReadBuffer", CL_OUT_OF_RESOURCES), Cause::after_kernel_fault);

  Call finish = *sound.first_successful("clEnqueueReadBuffer");
  finish.function = "clFinish";
  finish.fields[field::status.key] = cat(static_cast<std::uint64_t>(CL_INVALID_COMMAND_QUEUE));
  finish.fields[field::object.key] = cat(finish.get(field::queue));
  EXPECT_EQ(explain_failed_call(sound, finish).cause, Cause::after_kernel_fault);
  finish.fields[field::object.key] = "0";
  EXPECT_EQ(explain_failed_call(sound, finish).cause, Cause::bad_handle);
}

TEST(Records, ASoundKernelAndSoundCallsHaveNoFindings) {
  const Record record = stored("buffers_leaked");
  EXPECT_TRUE(find_failed_call(record).empty());
  EXPECT_TRUE(find_kernel_faults(record).empty());
  EXPECT_TRUE(find_unordered_commands(record.trace, {}).empty());
  EXPECT_TRUE(find_portability_problems(record).empty());
}

TEST(Records, ASecondReleaseNamesTheFirst) {
  const Record record = stored("released_twice");
  expect_first(find_use_after_release(record.trace), record, Cause::released_twice, "clRelease",
               "was released in line");
}

TEST(Records, AFailedCallIsExplainedByItsArguments) {
  const Record argument = stored("size_t_for_int");
  expect_first(find_failed_call(argument), argument, Cause::argument_size, "clSetKernelArg",
               "argument 2 (int pixel_count) was given 8 bytes");
  const Record range = stored("range_not_rounded");
  expect_first(find_failed_call(range), range, Cause::global_not_multiple, "clEnqueueNDRangeKernel",
               "global size 133 is no multiple of local size 256");
}

TEST(Records, ASpareWorkItemIsKnownOnlyFromTheSizes) {
  const Record record = stored("no_guard");
  expect_first(find_kernel_faults(record, {{19, 7}, {19, 7}}), record, Cause::missing_guard,
               "input[i]", "Work-item 133");
  expect_first(find_kernel_faults(record), record, Cause::past_end, "input[i]",
               "reads 4 bytes at offset 532");
}

TEST(Records, KernelFaultsAreAtTheirLines) {
  const Record flags = stored("flags_reversed");
  expect_first(find_kernel_faults(flags), flags, Cause::reads_write_only, "input[", "WRITE_ONLY");
  const Record race = stored("barrier_missing");
  expect_first(find_kernel_faults(race), race, Cause::missing_barrier, "tile[", "local memory");
  const Record divergence = stored("return_before_the_barrier");
  expect_first(find_kernel_faults(divergence), divergence, Cause::unknown, "barrier(",
               "Only 1 out of 256");
}

}  // namespace
}  // namespace tutor
