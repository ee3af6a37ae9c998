// A right program passes on a laptop's GPU. small_gpu.cpp makes one out of a PoCL device.
#include <future>

#include "tests/grading/commands.hpp"

namespace tutor {
namespace {

// The words that start the tutor on a machine with that GPU, and perhaps a CPU device as well.
Words on_small_gpu(const fs::path& notes, bool has_cpu) {
  // LD_PRELOAD has no way to quote a space, which the build folder's path may hold.
  const fs::path library = notes.parent_path() / "small_gpu.so";
  fs::copy(SMALL_GPU, library);
  return {"env",
          "LD_PRELOAD=" + library.string(),
          "SMALL_GPU=" + notes.string(),
          "OCL_ICD_VENDORS=pocl.icd",
          has_cpu ? "POCL_DEVICES=pthread pthread" : "POCL_DEVICES=pthread",
          "CLTUTOR_DEVICE=gpu",
          CLTUTOR};
}

TEST_F(Long, ChecksThatFillAGpuTakeTurns) {
  const Words tutor = on_small_gpu(put("notes", ""), false);
  auto other = std::async(std::launch::async, [&] {
    return cltutor({"check", "--solutions", "mirror"}, 0, tutor);
  });
  EXPECT_THAT(cltutor({"check", "--solutions", "negaposi"}, 0, tutor),
              testing::EndsWith("negaposi: passed\n"));
  EXPECT_THAT(other.get(), testing::EndsWith("mirror: passed\n"));
  EXPECT_THAT(read_bytes(at("notes")), HasSubstr("refused a context"));
}

TEST_F(Commands, AGpuThatOthersHaveFilledIsNobodysMistake) {
  Words tutor = on_small_gpu(put("notes", ""), false);
  tutor.insert(tutor.begin(), {"flock", "--close", at("notes")});
  EXPECT_THAT(cltutor({"check", "--solutions", "negaposi"}, 1, tutor),
              testing::AllOf(HasSubstr("Small GPU has no room"), Not(HasSubstr("api_error"))));
}

TEST_F(Long, AKernelIsNotChargedForTheLocalMemoryOfItsNamesake) {
  const fs::path solution = SOURCE_DIR "/solutions/15_histogram";
  put("work/histogram.cpp", read_bytes(solution / "histogram.cpp"));
  put("work/histogram.cl", read_bytes(solution / "histogram.cl") +
                               "__kernel void histogram_old(__global uint* counts) {\n"
                               "  __local uint wide[8000];\n"
                               "  wide[counts[0]] = 1;\n"
                               "  counts[1] = wide[counts[1]];\n"
                               "}\n");
  const std::string report = cltutor({"check", "histogram", "--from", at("work")}, 0,
                                     on_small_gpu(put("notes", ""), false));
  EXPECT_THAT(report, testing::AllOf(testing::EndsWith("histogram: passed\n"),
                                     Not(HasSubstr("not_checked"))));
}

TEST_F(Long, EachKernelIsJudgedOnADeviceThatCanRunIt) {
  const Words tutor = on_small_gpu(put("notes", ""), true);
  const nlohmann::json report = nlohmann::json::parse(
      cltutor({"check", "--solutions", "matmul", "matmul_fast", "--json"}, 0, tutor));
  EXPECT_EQ(report.at("device"), "Small GPU");
  const nlohmann::json& both = report.at("exercises").at(1);
  EXPECT_EQ(both.at("kernels"), R"(["gpu", "cpu"])"_json);
  EXPECT_NE(both.at("cpu_device"), "Small GPU");
  EXPECT_THAT(read_bytes(at("notes")),
              Not(testing::AnyOf(HasSubstr("a CPU kernel"), HasSubstr("a work-group"))));
}

TEST_F(Long, ACpuKernelThatNoDeviceCanRunFailsNobody) {
  const Words tutor = on_small_gpu(put("notes", ""), false);
  Words check = {"check", "--solutions", "matmul_fast"};
  EXPECT_THAT(cltutor(check, 0, tutor), testing::AllOf(HasSubstr("passed (the GPU kernel)"),
                                                       HasSubstr("The CPU kernel was not judged")));
  append(check, {"--as", "cpu"});
  EXPECT_THAT(cltutor(check, 1, tutor), HasSubstr("matmul_fast: skipped"));
}

}  // namespace
}  // namespace tutor
