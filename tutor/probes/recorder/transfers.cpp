// Data on its way between the host and the device: writes, reads and maps.
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "tutor/probes/recorder/files.hpp"
#include "tutor/probes/recorder/in_flight.hpp"
#include "tutor/probes/recorder/saving.hpp"

namespace tutor::recorder {
namespace {

// Whether a transfer that does not block goes by way of the recorder's own memory. A `size` of 0
// means that the host's bytes have gaps.
bool may_hold_back(size_t size) {
  return !is_observing() && size != 0 && size <= size_t{256} << 20;
}

using Bytes = std::shared_ptr<std::vector<char>>;

// A std::vector begins with the addresses of its data's two ends.
void note_pointer(Call& call, const void* host, size_t size) {
  std::array<size_t, 2> ends = {};
  if (can_watch({host, sizeof(ends)})) {
    std::memcpy(ends.data(), host, sizeof(ends));
  }
  const bool is_vector =
      size != 0 && ends[1] - ends[0] == size && ends[0] % 16 == 0 && ends[0] != 0;
  call.note(field::pointer, host).note(field::is_vector, is_vector).save();
}

// An exercise's that does not block is made from a copy, so that a source which goes too soon is
// found out, and spoils nothing else.
cl_int upload(Call& call, const Slot& slot, cl_mem target, HostBytes source,
              const std::function<cl_int(const void* from)>& real) {
  if (!is_observing()) {
    deliver_reads_into(source);
  }
  const bool is_final = !is_observing() || !awaits_read(source);
  note_use(target);
  note_pointer(call.note(field::object, target), source.start, source.size);
  const bool is_watched = !slot.blocking && is_final && can_watch(source);
  const bool is_copied = is_watched && may_hold_back(source.size);
  const auto* start = static_cast<const char*>(source.start);
  const Bytes copy =
      std::make_shared<std::vector<char>>(start, start + (is_copied ? source.size : 0));
  const auto write = [&] {
    const cl_int status = real(is_copied ? copy->data() : start);
    if (status == CL_SUCCESS && is_watched) {
      watch_host_bytes(call, source);
    }
    call.note_contents(field::uploaded,
                       status == CL_SUCCESS && is_final && source.size != 0 ? start : nullptr,
                       source.size);
    return status;
  };
  const auto done = [source, copy] { end_watches(source); };
  return enqueue(call, slot, write, is_watched ? done : std::function<void()>());
}

cl_int download(Call& call, Slot slot, void* host, size_t size,
                const std::function<cl_int(cl_bool blocking, void* to)>& real) {
  slot.blocking = slot.blocking || setting(protocol::blocking_reads) != 0;
  note_pointer(call.note(field::blocking, slot.blocking), host, size);
  end_watches({host, size});
  const bool held = !slot.blocking && host != nullptr && may_hold_back(size);
  if (size == 0 && !slot.blocking) {
    stop_watching();
  }
  const Bytes landing = std::make_shared<std::vector<char>>(held ? size : 0);
  const auto delivery = [=]() mutable {
    if (held) {
      std::memcpy(host, landing->data(), size);
    }
    call.note_contents(field::downloaded, size != 0 && is_mapped({host, size}) ? host : nullptr,
                       size)
        .note(field::delivered, 1)
        .save();
  };
  return enqueue(call, slot, [&] { return real(slot.blocking, held ? landing->data() : host); },
                 delivery, {host, size});
}

struct Mapping {
  cl_mem object = nullptr;
  capture::Mapping part;
  void* real = nullptr;
  Bytes stand_in;  // What the program was given for a non-blocking map.
  bool delivered = false;
};

struct Mappings {
  std::mutex mutex;
  std::multimap<void*, std::shared_ptr<Mapping>> by_pointer;
};

// Such an object's map must return the program's own pointer.
bool uses_host_memory(cl_mem object) {
  return (info<cl_mem_flags>(clGetMemObjectInfo, object, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR) != 0;
}

void* map(Call& call, Slot slot, cl_mem object, capture::Mapping part, cl_int* status_out,
          const std::function<void*(cl_bool blocking, cl_int* status)>& real) {
  slot.blocking = slot.blocking || setting(protocol::blocking_reads) != 0;
  const size_t size = part.size;
  call.note(field::object, object)
      .note(field::map_flags, part.flags)
      .note(field::blocking, slot.blocking)
      .save();
  note_use(object);
  const auto mapping = std::make_shared<Mapping>(Mapping{object, part});
  const bool reads = (part.flags & CL_MAP_READ) != 0;
  if (reads && !slot.blocking && may_hold_back(size) && !uses_host_memory(object)) {
    mapping->stand_in = std::make_shared<std::vector<char>>(size);
  }
  const auto delivery = [=]() mutable {
    if (mapping->real == nullptr) {
      return;  // Unmapped without ever being waited for.
    }
    if (mapping->stand_in) {
      std::memcpy(mapping->stand_in->data(), mapping->real, size);
    }
    mapping->delivered = true;
    call.note_contents(field::downloaded, reads && size != 0 ? mapping->real : nullptr, size)
        .note(field::delivered, 1)
        .save();
  };
  const cl_int status = enqueue(
      call, slot,
      [&] {
        cl_int real_status = CL_SUCCESS;
        mapping->real = real(slot.blocking, &real_status);
        return real_status;
      },
      delivery);
  if (status_out != nullptr) {
    *status_out = status;
  }
  if (status != CL_SUCCESS) {
    return nullptr;
  }
  void* pointer = mapping->stand_in ? mapping->stand_in->data() : mapping->real;
  const std::lock_guard lock(lasting<Mappings>().mutex);
  lasting<Mappings>().by_pointer.emplace(pointer, mapping);
  return pointer;
}

// Returns the pointer that the driver knows.
void* end_mapping(Call& call, void* pointer) {
  const std::lock_guard lock(lasting<Mappings>().mutex);
  const auto found = lasting<Mappings>().by_pointer.find(pointer);
  if (found == lasting<Mappings>().by_pointer.end()) {
    return pointer;
  }
  const std::shared_ptr<Mapping> mapping = found->second;
  lasting<Mappings>().by_pointer.erase(found);
  end_watches({pointer, mapping->part.size});
  const bool is_written = mapping->part.flags != CL_MAP_READ;
  if (is_written && mapping->part.size != 0) {
    call.note(field::offset, mapping->part.offset).note(field::size, mapping->part.size);
  }
  if (is_written && mapping->delivered) {
    call.note_contents(field::uploaded, pointer, mapping->part.size);
    if (mapping->stand_in) {
      std::memcpy(mapping->real, pointer, mapping->part.size);
    }
  }
  return std::exchange(mapping->real, nullptr);
}

void note_slice_pitch(Call& call, cl_mem image, size_t pitch) {
  if (pitch != 0 &&
      info<cl_mem_object_type>(clGetMemObjectInfo, image, CL_MEM_TYPE) != CL_MEM_OBJECT_IMAGE3D &&
      info<size_t>(clGetImageInfo, image, CL_IMAGE_ARRAY_SIZE) == 0) {
    call.note(field::needless_slice_pitch, pitch);
  }
}

Call image_transfer(const char* function, cl_mem image, const size_t* origin,
                    const size_t* region) {
  return Call(function)
      .note(field::object, image)
      .note(field::image_bytes, packed_image_bytes(image, region, 0, 0))
      .note(field::origin, origin, 3)
      .note(field::region, region, 3);
}

}  // namespace

std::vector<capture::Mapping> mappings_of(cl_mem buffer) {
  const std::lock_guard lock(lasting<Mappings>().mutex);
  std::vector<capture::Mapping> all;
  for (const auto& [pointer, mapping] : lasting<Mappings>().by_pointer) {
    if (mapping->object == buffer && mapping->part.size != 0) {
      all.push_back(mapping->part);
    }
  }
  return all;
}

void forget_mappings(cl_mem memory) {
  auto& [mutex, by_pointer] = lasting<Mappings>();
  const std::lock_guard lock(mutex);
  for (const auto& [pointer, mapping] : by_pointer) {
    mapping->object = mapping->object == memory ? nullptr : mapping->object;
  }
}

void note_rectangle(Call& call, field::Numbers field, const size_t* origin, const size_t* region,
                    size_t row_pitch, size_t slice_pitch) {
  if (origin != nullptr && region != nullptr) {
    const size_t row = row_pitch != 0 ? row_pitch : region[0];
    const size_t slice = slice_pitch != 0 ? slice_pitch : region[1] * row;
    const std::array<size_t, 6> all = {origin[0] + origin[1] * row + origin[2] * slice,
                                       region[0],
                                       region[1],
                                       region[2],
                                       row,
                                       slice};
    call.note(field, all.data(), all.size());
  }
}

WRAP(cl_int, clEnqueueWriteBuffer)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
 const void* host, WAITS) {
  Call call("clEnqueueWriteBuffer");
  call.note(field::offset, offset).note(field::size, size);
  return upload(call, {queue, WAITED, blocking != 0}, buffer, {host, size}, [&](const void* from) {
    return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, size, from, WAITED);
  });
}

WRAP(cl_int, clEnqueueReadBuffer)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void* host,
 WAITS) {
  Call call("clEnqueueReadBuffer");
  call.note(field::object, buffer).note(field::offset, offset).note(field::size, size);
  return download(call, {queue, WAITED, blocking != 0}, host, size, [&](cl_bool wait, void* to) {
    return REAL(clEnqueueReadBuffer)(queue, buffer, wait, offset, size, to, WAITED);
  });
}

WRAP(cl_int, clEnqueueWriteBufferRect)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
 const size_t* host_origin, const size_t* region, size_t row, size_t slice, size_t host_row,
 size_t host_slice, const void* host, WAITS) {
  Call call("clEnqueueWriteBufferRect");
  note_rectangle(call, field::rectangle, origin, region, row, slice);
  return upload(call, {queue, WAITED, blocking != 0}, buffer, {host, 0}, [&](const void* from) {
    return REAL(clEnqueueWriteBufferRect)(queue, buffer, blocking, origin, host_origin, region, row,
                                          slice, host_row, host_slice, from, WAITED);
  });
}

WRAP(cl_int, clEnqueueReadBufferRect)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
 const size_t* host_origin, const size_t* region, size_t row, size_t slice, size_t host_row,
 size_t host_slice, void* host, WAITS) {
  Call call("clEnqueueReadBufferRect");
  note_rectangle(call, field::rectangle, origin, region, row, slice);
  return download(call.note(field::object, buffer), {queue, WAITED, blocking != 0}, host, 0,
                  [&](cl_bool wait, void* to) {
                    return REAL(clEnqueueReadBufferRect)(queue, buffer, wait, origin, host_origin,
                                                         region, row, slice, host_row, host_slice,
                                                         to, WAITED);
                  });
}

WRAP(cl_int, clEnqueueWriteImage)
(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin, const size_t* region,
 size_t row, size_t slice, const void* host, WAITS) {
  Call call =
      image_transfer("clEnqueueWriteImage", image, origin, region).note(field::row_pitch, row);
  note_slice_pitch(call, image, slice);
  const HostBytes source = {host, packed_image_bytes(image, region, row, slice)};
  return upload(call, {queue, WAITED, blocking != 0}, image, source, [&](const void* from) {
    return REAL(clEnqueueWriteImage)(queue, image, blocking, origin, region, row, slice, from,
                                     WAITED);
  });
}

WRAP(cl_int, clEnqueueReadImage)
(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin, const size_t* region,
 size_t row, size_t slice, void* host, WAITS) {
  Call call =
      image_transfer("clEnqueueReadImage", image, origin, region).note(field::row_pitch, row);
  note_slice_pitch(call, image, slice);
  return download(call, {queue, WAITED, blocking != 0}, host,
                  packed_image_bytes(image, region, row, slice), [&](cl_bool wait, void* to) {
                    return REAL(clEnqueueReadImage)(queue, image, wait, origin, region, row, slice,
                                                    to, WAITED);
                  });
}

WRAP(void*, clEnqueueMapBuffer)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
 size_t size, WAITS, cl_int* status) {
  Call call("clEnqueueMapBuffer");
  call.note(field::offset, offset).note(field::size, size);
  return map(call, {queue, WAITED, blocking != 0}, buffer, {flags, offset, size}, status,
             [&](cl_bool wait, cl_int* real_status) {
               return REAL(clEnqueueMapBuffer)(queue, buffer, wait, flags, offset, size, WAITED,
                                               real_status);
             });
}

WRAP(void*, clEnqueueMapImage)
(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags, const size_t* origin,
 const size_t* region, size_t* row, size_t* slice, WAITS, cl_int* status) {
  Call call = image_transfer("clEnqueueMapImage", image, origin, region);
  return map(call, {queue, WAITED, blocking != 0}, image, {flags}, status,
             [&](cl_bool wait, cl_int* real_status) {
               return REAL(clEnqueueMapImage)(queue, image, wait, flags, origin, region, row, slice,
                                              WAITED, real_status);
             });
}

WRAP(cl_int, clEnqueueUnmapMemObject)(cl_command_queue queue, cl_mem object, void* pointer, WAITS) {
  Call call("clEnqueueUnmapMemObject");
  void* real_pointer = end_mapping(call.note(field::object, object), pointer);
  return enqueue(call, {queue, WAITED}, [&] {
    return REAL(clEnqueueUnmapMemObject)(queue, object, real_pointer, WAITED);
  });
}

}  // namespace tutor::recorder
