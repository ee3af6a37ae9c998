// The lesson's short way: OpenCV builds and launches the solution's kernel itself.
#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>

#include "common/kernel.hpp"

TEST(OpenCvKernel, RunsTheSolutionsKernelOnAView) {
  setenv("OPENCV_OPENCL_DEVICE", ":ALL:", 0);  // By itself, OpenCV takes only a GPU.
  ASSERT_TRUE(cv::ocl::useOpenCL());
  const std::string source =
      common::load_kernel(SOURCE_DIR "/solutions/17_opencv_interop/opencv_interop.cl");
  const cv::Rect roi(5, 3, 19, 7);
  cv::Mat expected(13, 31, CV_8UC3);
  cv::randu(expected, 0, 256);
  cv::UMat picture;
  expected.copyTo(picture);
  cv::UMat view = picture(roi);

  cv::ocl::Kernel kernel("negaposi", cv::ocl::ProgramSource(source));
  kernel.args(cv::ocl::KernelArg::ReadWrite(view));
  size_t global_size[2] = {static_cast<size_t>(view.cols), static_cast<size_t>(view.rows)};
  const bool launched = kernel.run(2, global_size, nullptr, false);

  ASSERT_TRUE(launched);
  cv::Mat result;
  picture.copyTo(result);
  cv::bitwise_not(expected(roi), expected(roi));
  EXPECT_EQ(cv::norm(result, expected, cv::NORM_INF), 0);
}
