// Commands that stay on the device: launches, copies, fills and markers.

#include "tutor/recorder/timing.hpp"

namespace tutor::recorder {

REAL(clEnqueueMarkerWithWaitList);
REAL(clGetKernelWorkGroupInfo);

namespace {

cl_int launch(Call& call, const Slot& slot, cl_kernel kernel, size_t group_items,
              const Replayable& real) {
  cl_device_id device = nullptr;
  size_t group_limit = 0;
  cl_ulong local_bytes = 0;
  clGetCommandQueueInfo(slot.queue, CL_QUEUE_DEVICE, sizeof(device), &device, nullptr);
  __real_clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof(group_limit),
                                  &group_limit, nullptr);
  __real_clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(local_bytes),
                                  &local_bytes, nullptr);
  const auto imposed_limit = static_cast<size_t>(setting(protocol::max_group));
  call.note("object", kernel)
      .note("local_bytes", local_bytes)
      .note("group_limit", imposed_limit != 0 ? imposed_limit : group_limit);
  return enqueue(call, slot, [&] {
    if (imposed_limit != 0 && group_items > imposed_limit) {
      return CL_INVALID_WORK_GROUP_SIZE;
    }
    if (setting(protocol::skip_launches) != 0) {
      return __real_clEnqueueMarkerWithWaitList(slot.queue, slot.wait_count, slot.wait_list,
                                                slot.event);
    }
    return run_timed(slot, kernel, real);
  });
}

// A copy or a fill: it writes `target` without a kernel.
cl_int change(const char* function, cl_mem target, const Slot& slot, const Replayable& real) {
  Call call(function);
  return enqueue(call.note("object", target), slot, [&] { return run_timed(slot, nullptr, real); });
}

cl_int mark(const char* function, const Slot& slot, const std::function<cl_int()>& real) {
  Call call(function);
  return enqueue(call, slot, real);
}

}  // namespace

WRAP(cl_int, clEnqueueNDRangeKernel)
(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
 const size_t* global, const size_t* local, WAITS) {
  const size_t listed = dimensions <= 3 ? dimensions : 0;
  size_t group_items = 1;
  for (size_t i = 0; local != nullptr && i < listed; ++i) {
    group_items *= local[i];
  }
  Call call("clEnqueueNDRangeKernel");
  call.note("dimensions", dimensions)
      .note_sizes("global", global, listed)
      .note_sizes("local", local, listed);
  return launch(call, {queue, WAITED}, kernel, group_items, [&](const Slot& at) {
    return __real_clEnqueueNDRangeKernel(at.queue, kernel, dimensions, offset, global, local,
                                         WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueTask)(cl_command_queue queue, cl_kernel kernel, WAITS) {
  Call call("clEnqueueTask");
  return launch(call, {queue, WAITED}, kernel, 1, [&](const Slot& at) {
    return __real_clEnqueueTask(at.queue, kernel, WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyBuffer)
(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
 WAITS) {
  return change("clEnqueueCopyBuffer", to, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueCopyBuffer(at.queue, from, to, from_offset, to_offset, size,
                                      WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyBufferRect)
(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin, const size_t* to_origin,
 const size_t* region, size_t from_row, size_t from_slice, size_t to_row, size_t to_slice, WAITS) {
  return change("clEnqueueCopyBufferRect", to, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueCopyBufferRect(at.queue, from, to, from_origin, to_origin, region,
                                          from_row, from_slice, to_row, to_slice, WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyImage)
(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin, const size_t* to_origin,
 const size_t* region, WAITS) {
  return change("clEnqueueCopyImage", to, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueCopyImage(at.queue, from, to, from_origin, to_origin, region,
                                     WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyImageToBuffer)
(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin, const size_t* region,
 size_t offset, WAITS) {
  return change("clEnqueueCopyImageToBuffer", to, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueCopyImageToBuffer(at.queue, from, to, origin, region, offset,
                                             WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyBufferToImage)
(cl_command_queue queue, cl_mem from, cl_mem to, size_t offset, const size_t* origin,
 const size_t* region, WAITS) {
  return change("clEnqueueCopyBufferToImage", to, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueCopyBufferToImage(at.queue, from, to, offset, origin, region,
                                             WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueFillBuffer)
(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size, size_t offset,
 size_t size, WAITS) {
  return change("clEnqueueFillBuffer", buffer, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueFillBuffer(at.queue, buffer, pattern, pattern_size, offset, size,
                                      WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueFillImage)
(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
 const size_t* region, WAITS) {
  return change("clEnqueueFillImage", image, {queue, WAITED}, [&](const Slot& at) {
    return __real_clEnqueueFillImage(at.queue, image, colour, origin, region, WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueMigrateMemObjects)
(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_mem_migration_flags flags,
 WAITS) {
  return mark("clEnqueueMigrateMemObjects", {queue, WAITED}, [&] {
    return __real_clEnqueueMigrateMemObjects(queue, count, objects, flags, WAITED);
  });
}

WRAP(cl_int, clEnqueueMarkerWithWaitList)(cl_command_queue queue, WAITS) {
  return mark("clEnqueueMarkerWithWaitList", {queue, WAITED},
              [&] { return __real_clEnqueueMarkerWithWaitList(queue, WAITED); });
}

WRAP(cl_int, clEnqueueBarrierWithWaitList)(cl_command_queue queue, WAITS) {
  return mark("clEnqueueBarrierWithWaitList", {queue, WAITED},
              [&] { return __real_clEnqueueBarrierWithWaitList(queue, WAITED); });
}

WRAP(cl_int, clEnqueueWaitForEvents)
(cl_command_queue queue, cl_uint count, const cl_event* events) {
  return mark("clEnqueueWaitForEvents", {queue, count, events, nullptr},
              [&] { return __real_clEnqueueWaitForEvents(queue, count, events); });
}

WRAP(cl_int, clEnqueueMarker)(cl_command_queue queue, cl_event* event) {
  return mark("clEnqueueMarker", {queue, 0, nullptr, event},
              [&] { return __real_clEnqueueMarker(queue, event); });
}

}  // namespace tutor::recorder
