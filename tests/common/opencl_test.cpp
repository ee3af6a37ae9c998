// Error checking, device choice and kernel loading, on made-up devices. The clGet functions
// defined here take the place of the library's, so every machine can test the choice of a GPU.
#include "common/common.hpp"
#include "common/image.hpp"
#include "common/timing.hpp"
#include "tests/common/support.hpp"

struct _cl_device_id {
  std::string name;
  cl_device_type type;
  std::array<size_t, 3> max_sides = {1024, 1024, 64};
  cl_bool has_images = CL_TRUE;
};
struct _cl_kernel {
  size_t max_items;
};
struct _cl_program {
  std::string log;
};
struct _cl_event {
  cl_ulong start_ns, end_ns;
};

namespace {

cl_int answer(const void* bytes, size_t size, size_t room, void* value, size_t* size_out) {
  if (value != nullptr && room < size) {
    return CL_INVALID_VALUE;
  }
  if (value != nullptr) {
    std::memcpy(value, bytes, size);
  }
  if (size_out != nullptr) {
    *size_out = size;
  }
  return CL_SUCCESS;
}

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void* param_value, size_t* param_value_size_ret) {
  const auto give = [&](const void* bytes, size_t size) {
    return answer(bytes, size, param_value_size, param_value, param_value_size_ret);
  };
  const cl_ulong max_buffer = 1000;
  const size_t max_image_side = 20;
  switch (param_name) {
    case CL_DRIVER_VERSION:
    case CL_DEVICE_NAME:
      return give(device->name.c_str(), device->name.size() + 1);
    case CL_DEVICE_TYPE:
      return give(&device->type, sizeof(device->type));
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return give(device->max_sides.data(), sizeof(device->max_sides));
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return give(&max_buffer, sizeof(max_buffer));
    case CL_DEVICE_IMAGE_SUPPORT:
      return give(&device->has_images, sizeof(device->has_images));
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
      return give(&max_image_side, sizeof(max_image_side));
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id, cl_kernel_work_group_info,
                                size_t param_value_size, void* param_value,
                                size_t* param_value_size_ret) {
  return answer(&kernel->max_items, sizeof(size_t), param_value_size, param_value,
                param_value_size_ret);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id, cl_program_build_info,
                             size_t param_value_size, void* param_value,
                             size_t* param_value_size_ret) {
  return answer(program->log.c_str(), program->log.size() + 1, param_value_size, param_value,
                param_value_size_ret);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name,
                               size_t param_value_size, void* param_value,
                               size_t* param_value_size_ret) {
  return answer(param_name == CL_PROFILING_COMMAND_START ? &event->start_ns : &event->end_ns,
                sizeof(cl_ulong), param_value_size, param_value, param_value_size_ret);
}

namespace {

using common::choose_device;
using common::load_kernel;

_cl_device_id cpu = {"Plain Processor", CL_DEVICE_TYPE_CPU};
_cl_device_id gpu = {"Graphics Card 4090", CL_DEVICE_TYPE_GPU};

TEST(Check, NamesTheCallTheErrorAndTheLine) {
  const std::string line = std::to_string(__LINE__ + 1);
  const auto call = [] { CL_CHECK(clGetDeviceInfo(&cpu, 0, 0, nullptr, nullptr)); };
  EXPECT_FAILS(call(),
               "opencl_test.cpp:" + line + ": clGetDeviceInfo failed with CL_INVALID_VALUE (-30)");
  EXPECT_FAILS(CL_CHECK_STATUS(-61, "clCreateBuffer"),
               "clCreateBuffer failed with CL_INVALID_BUFFER_SIZE");
  EXPECT_FAILS(CL_CHECK(-1001), "No OpenCL driver");
  EXPECT_FAILS(TODO("make a queue", line), ": TODO: make a queue");
  EXPECT_NO_THROW(CL_CHECK(CL_SUCCESS));
}

TEST(Check, KnowsEveryErrorOfOpenCL12) {
  for (cl_int status = -68; status < 0; ++status) {
    const bool defined = status <= -30 || status >= -19;
    EXPECT_EQ(common::error_name(status).rfind("CL_", 0) == 0, defined) << status;
  }
}

TEST(Check, ShowsTheBuildLog) {
  _cl_program program = {"3: expected ';'"};
  EXPECT_EQ(common::build_log(&program, &cpu), program.log);
  EXPECT_FAILS(CL_CHECK_BUILD(-11, &program, &cpu), "CL_BUILD_PROGRAM_FAILURE (-11)\n3: expected");
  EXPECT_NO_THROW(CL_CHECK_BUILD(CL_SUCCESS, &program, &cpu));
}

TEST(Check, ReportsAFailureWithItsExitCode) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(common::report_failure(std::runtime_error("a")), 1);
  EXPECT_EQ(common::report_failure(common::UsageError("b")), 2);
  EXPECT_EQ(common::report_failure(std::bad_alloc()), 1);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "a\nb\nout of memory\n");
}

TEST(Device, IsAGpuUnlessAnotherIsAskedFor) {
  EXPECT_EQ(choose_device({&cpu, &gpu}, ""), &gpu);
  EXPECT_EQ(choose_device({&cpu}, ""), &cpu);
  for (const char* wanted : {"1", "cpu", "CPU", "plain proc"}) {
    EXPECT_EQ(choose_device({&gpu, &cpu}, wanted), &cpu) << wanted;
  }
  for (const char* wanted : {"1", "gpu", "CARD", "4090"}) {
    EXPECT_EQ(choose_device({&cpu, &gpu}, wanted), &gpu) << wanted;
  }
}

TEST(Device, ThatIsMissingIsAnErrorWithTheList) {
  EXPECT_FAILS(choose_device({&cpu}, "gpu"), "\"gpu\". This machine has:\n  0: Plain Processor");
  EXPECT_FAILS(choose_device({&cpu, &gpu}, "4"), "No device matches");
  EXPECT_FAILS(choose_device({}, ""), "No OpenCL device");
}

TEST(Device, LimitsBuffersAndWorkGroups) {
  EXPECT_NO_THROW(common::require_buffer_fits(&cpu, 1000));
  EXPECT_FAILS(common::require_buffer_fits(&cpu, 1001), "CL_DEVICE_MAX_MEM_ALLOC_SIZE is 1000");
  using Size = std::array<size_t, 2>;
  _cl_kernel roomy = {256};
  _cl_kernel tight = {64};
  _cl_kernel single = {1};
  _cl_device_id narrow = {"", CL_DEVICE_TYPE_CPU, {8, 1, 1}};
  EXPECT_EQ(common::fit_work_group(&roomy, &gpu, 16, 16), (Size{16, 16}));
  EXPECT_EQ(common::fit_work_group(&tight, &gpu, 16, 16), (Size{16, 4}));
  EXPECT_EQ(common::fit_work_group(&single, &gpu, 16, 16), (Size{1, 1}));
  EXPECT_EQ(common::fit_work_group(&roomy, &narrow, 16, 16), (Size{8, 1}));
  EXPECT_EQ(common::fit_work_group(&tight, &gpu, 256), 64u);
  EXPECT_EQ(common::fit_square_group(&roomy, &gpu, 16), 16u);
  EXPECT_EQ(common::fit_square_group(&tight, &gpu, 16), 8u);
  EXPECT_EQ(common::fit_square_group(&roomy, &narrow, 16), 1u);
  EXPECT_EQ(common::round_up(256, 256), 256u);
  EXPECT_EQ(common::round_up(257, 256), 512u);
}

TEST(Device, TimesAreInMilliseconds) {
  _cl_event event = {1'000'000'000'000, 1'000'002'500'000};
  EXPECT_EQ(common::elapsed_ms(&event), 2.5);
}

using Kernel = InScratchFolder;

TEST_F(Kernel, LosesItsByteOrderMarkAndCarriageReturns) {
  EXPECT_EQ(load_kernel(save("k.cl", "\ufeffint a;\r\n// TODO(\"x\")\r\n")),
            "int a;\n// TODO(\"x\")\n");
  EXPECT_FAILS(load_kernel("gone.cl"), "gone.cl: cannot be read");
  EXPECT_FAILS(load_kernel(save("k.cl", " \n")), "k.cl: the file is empty");
}

TEST_F(Kernel, StopsAtTheFirstGapForThisDevice) {
  save("k.cl", "{\n  TODO(\"GPU: tile\");\n  TODO(\"CPU: loop\");\n}");
  EXPECT_FAILS(load_kernel("k.cl"), "k.cl:2: TODO: GPU: tile");
  EXPECT_FAILS(load_kernel("k.cl", &gpu), "k.cl:2: TODO: GPU: tile");
  EXPECT_FAILS(load_kernel("k.cl", &cpu), "k.cl:3: TODO: CPU: loop");
}

TEST(Images, AreRefusedWithTheLimitNamed) {
  _cl_device_id without = cpu;
  without.has_images = CL_FALSE;
  EXPECT_FAILS(common::require_images(&without), "CL_DEVICE_IMAGE_SUPPORT");
  EXPECT_NO_THROW(common::require_images(&gpu));
  EXPECT_NO_THROW(common::require_image_fits(&gpu, 20, 12, 4));
  EXPECT_FAILS(common::require_image_fits(&gpu, 21, 1, 4), "CL_DEVICE_IMAGE2D_MAX_WIDTH is 20");
  EXPECT_FAILS(common::require_image_fits(&gpu, 1, 21, 4), "CL_DEVICE_IMAGE2D_MAX_HEIGHT is 20");
  EXPECT_FAILS(common::require_image_fits(&gpu, 20, 13, 4), "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
}

TEST(Median, IsTheMiddleValueWhateverTheOutliers) {
  EXPECT_EQ(common::median({7}), 7);
  EXPECT_EQ(common::median({900, 2, 1}), 2);
  EXPECT_EQ(common::median({900, 4, 1, 2}), 3);
}

}  // namespace
