// OpenCV: its native code on the host's cores, and its OpenCL path on the device.
#include "tests/benchmarks/peers/job.hpp"

#ifdef HAVE_OPENCV

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>

#include "common/device.hpp"
#include "common/timing.hpp"
#include "tutor/base/text.hpp"

namespace peers {
namespace {

// Matrix is cv::Mat for the native code, and cv::UMat for OpenCL.
template <typename Matrix>
using Call = std::function<void(const Matrix& in, Matrix& out)>;

// Describes the call in `result`. Empty if OpenCV has none for the job.
template <typename Matrix>
Call<Matrix> choose_call(const Job& job, const Data& input, Result& result) {
  if (job.program == "pow2") {
    return [](const Matrix& in, Matrix& out) { cv::multiply(in, in, out); };
  }
  if (job.program == "negaposi") {
    result.note = "inverts alpha too";
    result.alpha_differs = true;
    return [](const Matrix& in, Matrix& out) { cv::bitwise_not(in, out); };
  }
  if (job.program == "mirror") {
    return [](const Matrix& in, Matrix& out) { cv::flip(in, out, 1); };
  }
  if (job.program == "grayscale") {
    result = {"", 0, {}, 1, false, "transform, not in place"};
    const cv::Mat thirds(3, 3, CV_32F, cv::Scalar(1.0 / 3));
    return [=](const Matrix& in, Matrix& out) { cv::transform(in, out, thirds); };
  }
  if (job.degrees == 90) {
    return
        [](const Matrix& in, Matrix& out) { cv::rotate(in, out, cv::ROTATE_90_COUNTERCLOCKWISE); };
  }
  if (job.program == "rotate") {
    result = {"", 0, {}, 9, false, "weights of 5 bits"};
    return [turn = Turn(input.picture, job.degrees)](const Matrix& in, Matrix& out) {
      cv::warpAffine(in, out, cv::Matx23d(turn.matrix[0]), {turn.width, turn.height});
    };
  }
  if (job.program == "sobel") {
    result = {"", 0, {}, 1, true, "four passes, alpha too"};
    return [gx = Matrix(), gy = Matrix()](const Matrix& in, Matrix& out) mutable {
      cv::Sobel(in, gx, CV_32F, 1, 0, 3, 1, 0, cv::BORDER_REPLICATE);
      cv::Sobel(in, gy, CV_32F, 0, 1, 3, 1, 0, cv::BORDER_REPLICATE);
      cv::magnitude(gx, gy, gx);
      gx.convertTo(out, CV_8U);
    };
  }
  if (job.program == "convolution") {
    result = {"", 0, {}, 1, true, "filters alpha too"};
    const cv::Mat filter = cv::Mat(job.filter().values, true).reshape(1, job.filter_width);
    return [=](const Matrix& in, Matrix& out) {
      cv::filter2D(in, out, -1, filter, {-1, -1}, 0, cv::BORDER_REPLICATE);
    };
  }
  return {};
}

cv::Mat to_matrix(const Data& data) {
  if (!data.array.values.empty()) {
    return cv::Mat(data.array.values).reshape(1, data.array.rows());
  }
  return cv::Mat(data.picture.bytes).reshape(data.picture.channels, data.picture.height);
}

Data to_data(cv::InputArray matrix) {
  Data data;
  if (matrix.depth() == CV_32F) {
    data.array =
        common::Array({static_cast<size_t>(matrix.rows()), static_cast<size_t>(matrix.cols())});
  } else {
    data.picture = common::Picture(matrix.cols(), matrix.rows(), matrix.channels());
  }
  matrix.copyTo(to_matrix(data));
  return data;
}

template <typename Matrix>
void measure(const Job& job, const Data& input, int repeats, std::vector<Result>& results) {
  constexpr bool native = std::is_same_v<Matrix, cv::Mat>;
  cv::ocl::setUseOpenCL(!native);
  Result result = {};
  const Call<Matrix> call = choose_call<Matrix>(job, input, result);
  if (!call) {
    return;
  }
  Matrix in;
  Matrix out;
  to_matrix(input).copyTo(in);
  const auto run_ms = [&] {
    const auto start = std::chrono::steady_clock::now();
    call(in, out);
    cv::ocl::finish();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
  };
  run_ms();  // Allocates the output, and builds OpenCV's kernels.

  const std::clock_t processor_start = std::clock();
  std::vector<double> times;
  double total_ms = 0;
  while (static_cast<int>(times.size()) < repeats && (times.size() < 3 || total_ms < 1000)) {
    times.push_back(run_ms());
    total_ms += times.back();
  }
  const double processor_ms =
      1e3 * static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;

  result.name = native ? "OpenCV" : "OpenCV OpenCL";
  result.ms = common::median(times);
  result.output = to_data(out);
  if (native) {
    const double cores = std::round(10 * processor_ms / total_ms) / 10;
    result.note = tutor::cat("cores busy: ", cores, result.note.empty() ? "" : "; ", result.note);
  }
  results.push_back(std::move(result));
}

// OpenCV picks its device once, by this variable.
bool opencl_is_on(cl_device_id device) {
  const std::string name = common::device_name(device);
  const std::string wanted = (common::is_gpu(device) ? ":GPU:" : ":CPU:") + name;
  setenv("OPENCV_OPENCL_DEVICE", wanted.c_str(), 1);
  cv::ocl::setUseOpenCL(true);
  return cv::ocl::useOpenCL() && cv::ocl::Device::getDefault().name() == name;
}

}  // namespace

std::vector<Result> run_opencv(const Job& job, const Data& input, const Settings& settings) {
  static const bool has_opencl = opencl_is_on(settings.device);
  std::vector<Result> results;
  measure<cv::Mat>(job, input, settings.repeats, results);
  if (has_opencl) {
    measure<cv::UMat>(job, input, settings.repeats, results);
  }
  return results;
}

}  // namespace peers

#else

std::vector<peers::Result> peers::run_opencv(const Job&, const Data&, const Settings&) {
  return {};
}

#endif
