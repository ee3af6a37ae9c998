// Matrix products by OpenBLAS on the host's cores, and by CLBlast on the device.
#include "common/device.hpp"
#include "tests/benchmarks/peers/patterns.hpp"

#ifdef HAVE_OPENBLAS
#include <cblas.h>
#endif
#ifdef HAVE_CLBLAST
#include <clblast_c.h>
#endif

namespace peers {
namespace {

#ifdef HAVE_OPENBLAS
Result run_openblas(const common::Array& a, const common::Array& b, const Settings& settings) {
  const int side = a.rows();
  // It may take a new processor for an older one, and then be no fair peer. So name its kernels.
  Result result = {std::string("OpenBLAS ") + openblas_get_corename(), 0, {{}, a}};
  openblas_set_num_threads(
      static_cast<int>(common::device_info<cl_uint>(settings.device, CL_DEVICE_MAX_COMPUTE_UNITS)));
  result.ms = host_median_ms(settings.repeats, [&] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, side, side, side, 1, a.values.data(),
                side, b.values.data(), side, 0, result.output.array.values.data(), side);
  });
  return result;
}
#endif

#ifdef HAVE_CLBLAST
Result run_clblast(const common::Array& a, const common::Array& b, const Settings& settings) {
  const size_t side = a.rows();
  const size_t bytes = a.values.size() * sizeof(float);
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &settings.device, nullptr, nullptr, &status);
  CL_CHECK_STATUS(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, settings.device, 0, &status);
  CL_CHECK_STATUS(status, "clCreateCommandQueue");
  size_t scratch_bytes = 0;  // Or it would allocate in every call.
  CL_CHECK(CLBlastSGemmTempBufferSize(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo,
                                      side, side, side, 0, side, 0, side, 0, side, &queue,
                                      &scratch_bytes));
  std::vector<cl_mem> buffers;
  for (const size_t size : {bytes, bytes, bytes, scratch_bytes + 1}) {
    buffers.push_back(clCreateBuffer(context, CL_MEM_READ_WRITE, size, nullptr, &status));
    CL_CHECK_STATUS(status, "clCreateBuffer");
  }
  for (const size_t i : {0, 1, 2}) {
    CL_CHECK(clEnqueueWriteBuffer(queue, buffers[i], CL_TRUE, 0, bytes,
                                  (i == 0 ? a : b).values.data(), 0, nullptr, nullptr));
  }

  Result result = {"CLBlast", 0, {{}, a}};
  result.ms = host_median_ms(settings.repeats, [&] {
    CL_CHECK(CLBlastSgemmWithTempBuffer(CLBlastLayoutRowMajor, CLBlastTransposeNo,
                                        CLBlastTransposeNo, side, side, side, 1, buffers[0], 0,
                                        side, buffers[1], 0, side, 0, buffers[2], 0, side, &queue,
                                        nullptr, buffers[3]));
    CL_CHECK(clFinish(queue));
  });
  CL_CHECK(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, bytes,
                               result.output.array.values.data(), 0, nullptr, nullptr));
  for (cl_mem buffer : buffers) {
    CL_CHECK(clReleaseMemObject(buffer));
  }
  CL_CHECK(clReleaseCommandQueue(queue));
  CL_CHECK(clReleaseContext(context));
  return result;
}
#endif

}  // namespace

std::vector<Result> run_blas(const std::string& program, [[maybe_unused]] const Arrays& inputs,
                             [[maybe_unused]] const Settings& settings) {
  std::vector<Result> results;
  if (program != "matmul" && program != "matmul_fast") {
    return results;
  }
#ifdef HAVE_OPENBLAS
  if (!common::is_gpu(settings.device)) {
    results.push_back(run_openblas(inputs[0], inputs[1], settings));
  }
#endif
#ifdef HAVE_CLBLAST
  if (common::is_gpu(settings.device)) {
    results.push_back(run_clblast(inputs[0], inputs[1], settings));
  }
#endif
  return results;
}

}  // namespace peers
