// CUB, cuBLAS and cuSPARSE, on the first CUDA device.
#include <cublas_v2.h>
#include <cusparse.h>
#include <thrust/device_vector.h>

#include <cub/cub.cuh>
#include <numeric>

#include "common/device.hpp"
#include "tests/benchmarks/peers/cuda_timing.hpp"
#include "tests/benchmarks/peers/patterns.hpp"

namespace peers {
namespace {

template <typename Value>
struct OnDevice : thrust::device_vector<Value> {
  using thrust::device_vector<Value>::device_vector;
  Value* get() { return thrust::raw_pointer_cast(this->data()); }
};

// All three libraries return 0 for success.
void require(int status) {
  if (status != 0) {
    throw std::runtime_error("a CUDA library failed with status " + std::to_string(status));
  }
}

Result result_of(const char* name, double ms, const OnDevice<float>& output, size_t count) {
  Result result = {name, ms, {{}, common::Array(std::vector<size_t>{count})}};
  thrust::copy_n(output.begin(), count, result.output.array.values.begin());
  return result;
}

struct IsPositive {
  __device__ bool operator()(float value) const { return value > 0; }
};

Result run_cub(const std::string& job, const common::Array& input, int repeats) {
  const int count = static_cast<int>(input.values.size());
  OnDevice<float> in(input.values);
  OnDevice<float> out(count);
  OnDevice<int> length(1, job == "reduce" ? 1 : count);
  size_t bytes = 0;
  const auto call = [&](void* scratch) {
    require(
        job == "reduce" ? cub::DeviceReduce::Sum(scratch, bytes, in.get(), out.get(), count)
        : job == "scan" ? cub::DeviceScan::InclusiveSum(scratch, bytes, in.get(), out.get(), count)
        : job == "sort" ? cub::DeviceRadixSort::SortKeys(scratch, bytes, in.get(), out.get(), count)
                        : cub::DeviceSelect::If(scratch, bytes, in.get(), out.get(), length.get(),
                                                count, IsPositive()));
  };
  call(nullptr);  // This only asks how much scratch memory it needs.
  OnDevice<char> scratch(bytes);
  const double ms = cuda_median_ms(repeats, [&] { call(scratch.get()); });
  return result_of("CUB", ms, out, static_cast<int>(length[0]));
}

// It reads by columns, so it is asked for b × a. Its default mode uses no tensor cores for floats.
Result run_cublas(const Arrays& inputs, int repeats) {
  const int side = inputs[0].rows();
  OnDevice<float> a(inputs[0].values);
  OnDevice<float> b(inputs[1].values);
  OnDevice<float> c(a.size());
  const float one = 1;
  const float zero = 0;
  cublasHandle_t handle = nullptr;
  require(cublasCreate(&handle));
  const double ms = cuda_median_ms(repeats, [&] {
    require(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, b.get(), side,
                        a.get(), side, &zero, c.get(), side));
  });
  cublasDestroy(handle);
  return result_of("cuBLAS", ms, c, c.size());
}

Result run_cusparse(const Arrays& inputs, int repeats) {
  const std::vector<float>& table = inputs[0].values;
  const int rows = static_cast<int>(table[0]);
  const int entries = static_cast<int>(table[2]);
  std::vector<int> next(rows + 1);
  for (int i = 1; i <= entries; ++i) {
    ++next[static_cast<int>(table[3 * i])];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  OnDevice<int> row_starts(next);
  std::vector<int> host_columns(entries);
  std::vector<float> host_values(entries);
  for (int i = 1; i <= entries; ++i) {
    const int place = next[static_cast<int>(table[3 * i]) - 1]++;
    host_columns[place] = static_cast<int>(table[3 * i + 1]) - 1;
    host_values[place] = table[3 * i + 2];
  }
  OnDevice<int> columns(host_columns);
  OnDevice<float> values(host_values);
  OnDevice<float> x(inputs[1].values);
  OnDevice<float> y(rows);

  cusparseHandle_t handle = nullptr;
  cusparseSpMatDescr_t matrix = nullptr;
  cusparseDnVecDescr_t in = nullptr;
  cusparseDnVecDescr_t out = nullptr;
  require(cusparseCreate(&handle));
  require(cusparseCreateCsr(&matrix, rows, rows, entries, row_starts.get(), columns.get(),
                            values.get(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                            CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  require(cusparseCreateDnVec(&in, rows, x.get(), CUDA_R_32F));
  require(cusparseCreateDnVec(&out, rows, y.get(), CUDA_R_32F));
  const float one = 1;
  const float zero = 0;
  const auto call = [&](auto function, auto last) {
    require(function(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out,
                     CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, last));
  };
  size_t bytes = 0;
  call(cusparseSpMV_bufferSize, &bytes);
  OnDevice<char> scratch(bytes + 1);
  call(cusparseSpMV_preprocess, scratch.get());  // The solution's host prepares its tiles too.
  const double ms = cuda_median_ms(repeats, [&] { call(cusparseSpMV, scratch.get()); });
  cusparseDestroyDnVec(out);
  cusparseDestroyDnVec(in);
  cusparseDestroySpMat(matrix);
  cusparseDestroy(handle);
  return result_of("cuSPARSE", ms, y, rows);
}

}  // namespace

std::vector<Result> run_cuda(const std::string& job, const Arrays& inputs,
                             const Settings& settings) {
  cudaDeviceProp device = {};
  if (cudaGetDeviceProperties(&device, 0) != cudaSuccess ||
      common::device_name(settings.device) != device.name || job == "softmax" || job == "heat") {
    return {};
  }
  return {job == "spmv"        ? run_cusparse(inputs, settings.repeats)
          : inputs.size() == 2 ? run_cublas(inputs, settings.repeats)
                               : run_cub(job, inputs[0], settings.repeats)};
}

}  // namespace peers
