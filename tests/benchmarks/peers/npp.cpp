// NVIDIA's NPP, on the first CUDA device, with rows padded as it likes them.
#include "tests/benchmarks/peers/job.hpp"

#ifdef HAVE_NPP

#include <cuda_runtime_api.h>
#include <npp.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "common/device.hpp"
#include "tests/benchmarks/peers/cuda_timing.hpp"

namespace peers {
namespace {

// Rows on the device, all zero at first.
class Surface {
 public:
  Surface(int width, int height, int pixel_bytes)
      : size{width, height}, row_bytes_(width * pixel_bytes) {
    void* memory = nullptr;
    size_t pitch = 0;
    check(cudaMallocPitch(&memory, &pitch, row_bytes_, height));
    check(cudaMemset(memory, 0, pitch * height));
    bytes = static_cast<Npp8u*>(memory);
    step = static_cast<int>(pitch);
  }
  ~Surface() { cudaFree(bytes); }
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;

  void upload(const void* from) const {
    check(cudaMemcpy2D(bytes, step, from, row_bytes_, row_bytes_, size.height, cudaMemcpyDefault));
  }
  void download(void* to) const {
    check(cudaMemcpy2D(to, row_bytes_, bytes, step, row_bytes_, size.height, cudaMemcpyDefault));
  }
  Npp32f* floats() const { return reinterpret_cast<Npp32f*>(bytes); }
  NppiRect all() const { return {0, 0, size.width, size.height}; }

  NppiSize size;
  Npp8u* bytes = nullptr;
  int step = 0;

 private:
  size_t row_bytes_;
};

NppStreamContext default_stream(const cudaDeviceProp& device) {
  NppStreamContext stream = {};
  stream.nMultiProcessorCount = device.multiProcessorCount;
  stream.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
  stream.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
  stream.nSharedMemPerBlock = device.sharedMemPerBlock;
  stream.nCudaDevAttrComputeCapabilityMajor = device.major;
  stream.nCudaDevAttrComputeCapabilityMinor = device.minor;
  return stream;
}

using Call = std::function<NppStatus(const Surface& in, const Surface& out, NppStreamContext)>;

// Describes the call in `result`. Empty if NPP has none for the job.
Call choose_call(const Job& job, const Turn& turn, const Surface& weights, Result& result) {
  using In = const Surface&;
  if (job.program == "pow2") {
    return [](In in, In out, NppStreamContext stream) {
      return nppiSqr_32f_C1R_Ctx(in.floats(), in.step, out.floats(), out.step, in.size, stream);
    };
  }
  if (job.program == "negaposi") {
    return [](In in, In out, NppStreamContext stream) {
      const Npp8u bits[4] = {255, 255, 255, 0};
      return nppiXorC_8u_C4R_Ctx(in.bytes, in.step, bits, out.bytes, out.step, in.size, stream);
    };
  }
  if (job.program == "mirror") {
    return [](In in, In out, NppStreamContext stream) {
      return nppiMirror_8u_C4R_Ctx(in.bytes, in.step, out.bytes, out.step, in.size,
                                   NPP_VERTICAL_AXIS, stream);
    };
  }
  if (job.program == "grayscale") {
    result = {"NPP", 0, {}, 1, false, "a colour twist, not in place"};
    return [](In in, In out, NppStreamContext stream) {
      const Npp32f third = 1.0F / 3;
      const Npp32f twist[3][4] = {
          {third, third, third}, {third, third, third}, {third, third, third}};
      return nppiColorTwist32f_8u_C3R_Ctx(in.bytes, in.step, out.bytes, out.step, in.size, twist,
                                          stream);
    };
  }
  if (job.program == "rotate") {
    const bool exact = job.degrees % 90 == 0;
    result = {"NPP",         0,     {},
              exact ? 0 : 2, false, exact ? "" : "neither clears the corners nor blends the rim"};
    return [=](In in, In out, NppStreamContext stream) {
      return nppiRotate_8u_C4R_Ctx(in.bytes, in.size, in.step, in.all(), out.bytes, out.step,
                                   out.all(), job.degrees, turn.matrix[0][2], turn.matrix[1][2],
                                   exact ? NPPI_INTER_NN : NPPI_INTER_LINEAR, stream);
    };
  }
  if (job.program == "sobel") {
    result.note = "one direction only";
    return [](In in, In out, NppStreamContext stream) {
      return nppiFilterSobelHorizBorder_8u_C4R_Ctx(in.bytes, in.step, in.size, {0, 0}, out.bytes,
                                                   out.step, in.size, NPP_BORDER_REPLICATE, stream);
    };
  }
  if (job.program == "convolution") {
    result = {"NPP", 0, {}, 1, true, "filters alpha too"};
    std::vector<float> flipped = job.filter().values;  // NPP turns the filter by 180 degrees.
    std::reverse(flipped.begin(), flipped.end());
    weights.upload(flipped.data());
    return [&weights, width = job.filter_width](In in, In out, NppStreamContext stream) {
      return nppiFilterBorder32f_8u_C4R_Ctx(in.bytes, in.step, in.size, {0, 0}, out.bytes, out.step,
                                            in.size, weights.floats(), {width, width},
                                            {width / 2, width / 2}, NPP_BORDER_REPLICATE, stream);
    };
  }
  return {};
}

}  // namespace

std::vector<Result> run_npp(const Job& job, const Data& input, const Settings& settings) {
  cudaDeviceProp device = {};
  if (cudaGetDeviceProperties(&device, 0) != cudaSuccess ||
      common::device_name(settings.device) != device.name) {
    return {};
  }
  const common::Picture& picture = input.picture;
  const Turn turn(picture, job.degrees);  // By 0 degrees, the canvas is the picture's own.
  const Surface weights(std::max(job.filter_width * job.filter_width, 1), 1, sizeof(float));
  Result result = {"NPP"};
  const Call call = choose_call(job, turn, weights, result);
  if (!call) {
    return {};
  }

  const auto measure = [&](const Surface& in, const Surface& out, const void* from, void* to) {
    in.upload(from);
    result.ms = cuda_median_ms(settings.repeats, [&] {
      if (const NppStatus status = call(in, out, default_stream(device)); status < 0) {
        throw std::runtime_error("NPP failed with status " + std::to_string(status));
      }
    });
    out.download(to);
  };
  if (picture.bytes.empty()) {
    const common::Array& array = input.array;
    result.output.array = common::Array(array.shape);
    measure({array.columns(), array.rows(), 4}, {array.columns(), array.rows(), 4},
            array.values.data(), result.output.array.values.data());
  } else {
    result.output.picture = common::Picture(turn.width, turn.height, picture.channels);
    measure({picture.width, picture.height, picture.channels},
            {turn.width, turn.height, picture.channels}, picture.bytes.data(),
            result.output.picture.bytes.data());
  }
  if (job.program == "sobel") {
    result.output = {};
  }
  std::vector<Result> results;
  results.push_back(std::move(result));
  return results;
}

}  // namespace peers

#else

std::vector<peers::Result> peers::run_npp(const Job&, const Data&, const Settings&) {
  return {};
}

#endif
