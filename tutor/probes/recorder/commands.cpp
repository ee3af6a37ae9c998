// Commands that stay on the device: launches, copies, fills and markers.

#include <numeric>

#include "tutor/probes/recorder/files.hpp"
#include "tutor/probes/recorder/in_flight.hpp"
#include "tutor/probes/recorder/saving.hpp"
#include "tutor/report/profile.hpp"

namespace tutor::recorder {

namespace {

// Left to choose, Oclgrind makes groups of one work-item. NVIDIA's driver makes one row, as long as
// divides the range, and a single group of a short range that nothing divides.
std::array<size_t, 3> chosen_group(cl_kernel kernel, size_t range_width) {
  const auto required = info<std::array<size_t, 3>>(REAL(clGetKernelWorkGroupInfo), kernel, nullptr,
                                                    CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  size_t width = setting(protocol::as_model) != 0 ? 256 : 1;
  while (range_width % width != 0) {
    --width;
  }
  if (setting(protocol::as_model) != 0 && width == 1 && range_width <= gpu::group_items) {
    width = range_width;
  }
  return required[0] != 0 ? required : std::array<size_t, 3>{width, 1, 1};
}

cl_int launch(Call& call, const Slot& slot, cl_kernel kernel, const capture::Launch& range,
              const Replayable& real) {
  auto* device = info<cl_device_id>(clGetCommandQueueInfo, slot.queue, CL_QUEUE_DEVICE);
  const auto group_limit =
      info<size_t>(REAL(clGetKernelWorkGroupInfo), kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  const auto local_bytes =
      info<cl_ulong>(REAL(clGetKernelWorkGroupInfo), kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
  const size_t group_items =
      std::accumulate(range.local.begin(), range.local.end(), size_t{1}, std::multiplies<>());
  const auto imposed_limit = static_cast<size_t>(setting(protocol::max_group));
  call.note(field::object, kernel)
      .note(field::local_bytes, local_bytes)
      .note(field::group_limit, imposed_limit != 0 ? imposed_limit : group_limit);
  note_use(nullptr);
  return enqueue(call, slot, [&] {
    if (is_observing()) {
      return run_saved(call, slot, kernel, range, real);
    }
    if (imposed_limit != 0 && group_items > imposed_limit) {
      return CL_INVALID_WORK_GROUP_SIZE;
    }
    if (setting(protocol::skip_launches) != 0) {
      return REAL(clEnqueueMarkerWithWaitList)(slot.queue, slot.wait_count, slot.wait_list,
                                               slot.event);
    }
    const cl_int status = run_timed(slot, kernel, real);
    // So that the simulator's launches come in the order of the calls.
    if (status == CL_SUCCESS && setting(protocol::simulated) != 0 && !has_user_events()) {
      REAL(clFinish)(slot.queue);
    }
    return status;
  });
}

// A copy or a fill: it writes `target` without a kernel.
cl_int change(Call call, cl_mem target, const Slot& slot, const Replayable& real) {
  note_use(target);
  return enqueue(call.note(field::object, target), slot,
                 [&] { return run_timed(slot, nullptr, real); });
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
  const auto sizes = [&](const size_t* given) {
    return std::vector<size_t>(given, given + (given != nullptr ? listed : 0));
  };
  capture::Launch range;
  range.offset = sizes(offset);
  range.global = sizes(global);
  range.local = sizes(local);
  Call call("clEnqueueNDRangeKernel");
  call.note(field::dimensions, dimensions)
      .note(field::global, global, listed)
      .note(field::local, local, listed);
  std::array<size_t, 3> group = {};
  if (local == nullptr && !range.global.empty() && setting(protocol::simulated) != 0) {
    group = chosen_group(kernel, global[0]);
    local = group.data();
  }
  return launch(call, {queue, WAITED}, kernel, range, [&](const Slot& at) {
    return REAL(clEnqueueNDRangeKernel)(at.queue, kernel, dimensions, offset, global, local,
                                        WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueTask)(cl_command_queue queue, cl_kernel kernel, WAITS) {
  Call call("clEnqueueTask");
  capture::Launch range;
  range.global = range.local = {1};
  return launch(call, {queue, WAITED}, kernel, range, [&](const Slot& at) {
    return REAL(clEnqueueTask)(at.queue, kernel, WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyBuffer)
(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size,
 WAITS) {
  Call call("clEnqueueCopyBuffer");
  call.note(field::copied_from, from).note(field::copied_offset, from_offset);
  return change(call.note(field::offset, to_offset).note(field::size, size), to, {queue, WAITED},
                [&](const Slot& at) {
                  return REAL(clEnqueueCopyBuffer)(at.queue, from, to, from_offset, to_offset, size,
                                                   WAITED_AT(at));
                });
}

WRAP(cl_int, clEnqueueCopyBufferRect)
(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin, const size_t* to_origin,
 const size_t* region, size_t from_row, size_t from_slice, size_t to_row, size_t to_slice, WAITS) {
  Call call("clEnqueueCopyBufferRect");
  note_rectangle(call.note(field::copied_from, from), field::copied_rectangle, from_origin, region,
                 from_row, from_slice);
  note_rectangle(call, field::rectangle, to_origin, region, to_row, to_slice);
  return change(call, to, {queue, WAITED}, [&](const Slot& at) {
    return REAL(clEnqueueCopyBufferRect)(at.queue, from, to, from_origin, to_origin, region,
                                         from_row, from_slice, to_row, to_slice, WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyImage)
(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin, const size_t* to_origin,
 const size_t* region, WAITS) {
  return change(Call("clEnqueueCopyImage"), to, {queue, WAITED}, [&](const Slot& at) {
    return REAL(clEnqueueCopyImage)(at.queue, from, to, from_origin, to_origin, region,
                                    WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyImageToBuffer)
(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin, const size_t* region,
 size_t offset, WAITS) {
  return change(Call("clEnqueueCopyImageToBuffer"), to, {queue, WAITED}, [&](const Slot& at) {
    return REAL(clEnqueueCopyImageToBuffer)(at.queue, from, to, origin, region, offset,
                                            WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueCopyBufferToImage)
(cl_command_queue queue, cl_mem from, cl_mem to, size_t offset, const size_t* origin,
 const size_t* region, WAITS) {
  return change(Call("clEnqueueCopyBufferToImage"), to, {queue, WAITED}, [&](const Slot& at) {
    return REAL(clEnqueueCopyBufferToImage)(at.queue, from, to, offset, origin, region,
                                            WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueFillBuffer)
(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size, size_t offset,
 size_t size, WAITS) {
  Call call("clEnqueueFillBuffer");
  return change(call.note(field::offset, offset).note(field::size, size), buffer, {queue, WAITED},
                [&](const Slot& at) {
                  return REAL(clEnqueueFillBuffer)(at.queue, buffer, pattern, pattern_size, offset,
                                                   size, WAITED_AT(at));
                });
}

WRAP(cl_int, clEnqueueFillImage)
(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
 const size_t* region, WAITS) {
  return change(Call("clEnqueueFillImage"), image, {queue, WAITED}, [&](const Slot& at) {
    return REAL(clEnqueueFillImage)(at.queue, image, colour, origin, region, WAITED_AT(at));
  });
}

WRAP(cl_int, clEnqueueMigrateMemObjects)
(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_mem_migration_flags flags,
 WAITS) {
  return mark("clEnqueueMigrateMemObjects", {queue, WAITED}, [&] {
    return REAL(clEnqueueMigrateMemObjects)(queue, count, objects, flags, WAITED);
  });
}

WRAP(cl_int, clEnqueueMarkerWithWaitList)(cl_command_queue queue, WAITS) {
  return mark("clEnqueueMarkerWithWaitList", {queue, WAITED, false, Slot::Role::marker},
              [&] { return REAL(clEnqueueMarkerWithWaitList)(queue, WAITED); });
}

WRAP(cl_int, clEnqueueBarrierWithWaitList)(cl_command_queue queue, WAITS) {
  return mark("clEnqueueBarrierWithWaitList", {queue, WAITED, false, Slot::Role::barrier},
              [&] { return REAL(clEnqueueBarrierWithWaitList)(queue, WAITED); });
}

WRAP(cl_int, clEnqueueWaitForEvents)
(cl_command_queue queue, cl_uint count, const cl_event* events) {
  return mark("clEnqueueWaitForEvents", {queue, count, events, nullptr, false, Slot::Role::barrier},
              [&] { return REAL(clEnqueueWaitForEvents)(queue, count, events); });
}

WRAP(cl_int, clEnqueueMarker)(cl_command_queue queue, cl_event* event) {
  return mark("clEnqueueMarker", {queue, 0, nullptr, event, false, Slot::Role::marker},
              [&] { return REAL(clEnqueueMarker)(queue, event); });
}

WRAP(cl_int, clEnqueueBarrier)(cl_command_queue queue) {
  return mark("clEnqueueBarrier", {queue, 0, nullptr, nullptr, false, Slot::Role::barrier},
              [&] { return REAL(clEnqueueBarrier)(queue); });
}

}  // namespace tutor::recorder
