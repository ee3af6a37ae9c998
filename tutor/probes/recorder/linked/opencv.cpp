// OpenCV calls OpenCL through pointers of its own, which the linker cannot wrap. Those that bear
// on the order of commands are pointed here.
#include <dlfcn.h>

#include <vector>

#include "tutor/probes/recorder/ordering.hpp"

namespace tutor::recorder {

namespace {

// Those that may be buffers, set on this thread since its last launch.
thread_local std::vector<size_t> handles;

cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (size == sizeof(cl_mem) && value != nullptr) {
    handles.push_back(*static_cast<const size_t*>(value));
  }
  return REAL(clSetKernelArg)(kernel, index, size, value);
}

cl_int opencv_launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t* offset, const size_t* global, const size_t* local, WAITS) {
  Call call(protocol::library_launch);
  call.note(field::buffers, handles.data(), handles.size());
  handles.clear();
  const cl_int status = enqueue(call, {queue, 0, nullptr, nullptr}, [&] {
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, WAITED);
  });
  note_flush(queue);
  return status;
}

cl_int finish(cl_command_queue queue) {
  const cl_int status = REAL(clFinish)(queue);
  note_finish(queue);
  return status;
}

template <typename Real, typename... Rest>
auto transfer(Real real, cl_command_queue queue, cl_mem buffer, cl_bool blocking, Rest... rest) {
  const auto result = real(queue, buffer, blocking, rest...);
  if (blocking != 0) {
    note_finish(queue);
  }
  return result;
}

template <typename Function>
void redirect(const char* name, Function* to) {
  if (void* pointer = dlsym(RTLD_DEFAULT, name)) {
    *static_cast<Function**>(pointer) = to;
  }
}

#define REDIRECT_TRANSFER(name) \
  redirect<decltype(name)>(#name "_pfn", [](auto... all) { return transfer(REAL(name), all...); })

__attribute__((constructor(102))) void watch_opencv() {
  redirect("clSetKernelArg_pfn", set_argument);
  redirect("clEnqueueNDRangeKernel_pfn", opencv_launch);
  redirect("clFinish_pfn", finish);
  REDIRECT_TRANSFER(clEnqueueMapBuffer);
  REDIRECT_TRANSFER(clEnqueueReadBuffer);
  REDIRECT_TRANSFER(clEnqueueReadBufferRect);
  REDIRECT_TRANSFER(clEnqueueWriteBuffer);
  REDIRECT_TRANSFER(clEnqueueWriteBufferRect);
}

}  // namespace
}  // namespace tutor::recorder
