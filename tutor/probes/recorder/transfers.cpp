// Data on its way between the host and the device: writes, reads and maps.
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "tutor/probes/recorder/loans.hpp"

namespace tutor::recorder {
namespace {

constexpr size_t largest_held = size_t{256} << 20;

using Bytes = std::shared_ptr<std::vector<char>>;

// A std::vector begins with the addresses of its data's two ends.
void note_pointer(Call& call, const void* host, size_t size) {
  std::array<size_t, 2> ends = {};
  if (can_lend({host, sizeof(ends)})) {
    std::memcpy(ends.data(), host, sizeof(ends));
  }
  const bool is_vector =
      size != 0 && ends[1] - ends[0] == size && ends[0] % 16 == 0 && ends[0] != 0;
  call.note(field::pointer, host).note(field::is_vector, is_vector).save();
}

// One that does not block is made from a copy, so that a source which goes too soon is found out,
// and spoils nothing else.
cl_int upload(Call& call, const Slot& slot, cl_mem target, HostBytes source,
              const std::function<cl_int(const void* from)>& real) {
  deliver_reads_into(source);
  note_use(target);
  note_pointer(call.note(field::object, target), source.start, source.size);
  const bool is_lent = !slot.blocking && can_lend(source);
  const auto* start = static_cast<const char*>(source.start);
  const Bytes copy =
      std::make_shared<std::vector<char>>(start, start + (is_lent ? source.size : 0));
  const auto write = [&] {
    const cl_int status = real(is_lent ? copy->data() : start);
    if (status == CL_SUCCESS && is_lent) {
      lend(call, source);
    }
    call.note_contents(field::uploaded, status == CL_SUCCESS && source.size != 0 ? start : nullptr,
                       source.size);
    return status;
  };
  const auto done = [source, copy] { end_loans(source); };
  return enqueue(call, slot, write, is_lent ? done : std::function<void()>());
}

// A `size` of 0 means that the destination has gaps. Such a read is not held back.
cl_int download(Call& call, Slot slot, void* host, size_t size,
                const std::function<cl_int(cl_bool blocking, void* to)>& real) {
  slot.blocking = slot.blocking || setting(protocol::blocking_reads) != 0;
  note_pointer(call.note(field::blocking, slot.blocking), host, size);
  end_loans({host, size});
  const bool held = !slot.blocking && host != nullptr && size != 0 && size <= largest_held;
  if (!held && !slot.blocking) {
    stop_lending();
  }
  const Bytes landing = std::make_shared<std::vector<char>>(held ? size : 0);
  const auto delivery = [=]() mutable {
    if (held) {
      std::memcpy(host, landing->data(), size);
    }
    call.note_contents(field::downloaded, size != 0 ? host : nullptr, size)
        .note(field::delivered, 1)
        .save();
  };
  return enqueue(call, slot, [&] { return real(slot.blocking, held ? landing->data() : host); },
                 held || slot.blocking ? delivery : std::function<void()>(), {host, size});
}

struct Mapping {
  void* real = nullptr;
  size_t size = 0;
  bool is_written = false;
  Bytes stand_in;  // What the program was given for a non-blocking map.
  bool delivered = false;
};

struct Mappings {
  std::mutex mutex;
  std::multimap<void*, std::shared_ptr<Mapping>> by_pointer;
};

Mappings& mappings() {
  static auto* const instance = new Mappings;  // Never destroyed, like the state in ordering.cpp.
  return *instance;
}

// Such an object's map must return the program's own pointer.
bool uses_host_memory(cl_mem object) {
  cl_mem_flags flags = 0;
  clGetMemObjectInfo(object, CL_MEM_FLAGS, sizeof(flags), &flags, nullptr);
  return (flags & CL_MEM_USE_HOST_PTR) != 0;
}

// A `size` of 0 means that the mapped memory has gaps. Such a map is not held back.
void* map(Call& call, Slot slot, cl_mem object, cl_map_flags flags, size_t size, cl_int* status_out,
          const std::function<void*(cl_bool blocking, cl_int* status)>& real) {
  slot.blocking = slot.blocking || setting(protocol::blocking_reads) != 0;
  call.note(field::object, object)
      .note(field::map_flags, flags)
      .note(field::blocking, slot.blocking)
      .save();
  note_use(object);
  const auto mapping = std::make_shared<Mapping>(Mapping{nullptr, size, flags != CL_MAP_READ});
  const bool reads = (flags & CL_MAP_READ) != 0;
  if (reads && !slot.blocking && size != 0 && size <= largest_held && !uses_host_memory(object)) {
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
      mapping->stand_in || slot.blocking ? delivery : std::function<void()>());
  if (status_out != nullptr) {
    *status_out = status;
  }
  if (status != CL_SUCCESS) {
    return nullptr;
  }
  void* pointer = mapping->stand_in ? mapping->stand_in->data() : mapping->real;
  const std::lock_guard lock(mappings().mutex);
  mappings().by_pointer.emplace(pointer, mapping);
  return pointer;
}

// Returns the pointer that the driver knows.
void* end_mapping(Call& call, void* pointer) {
  const std::lock_guard lock(mappings().mutex);
  const auto found = mappings().by_pointer.find(pointer);
  if (found == mappings().by_pointer.end()) {
    return pointer;
  }
  const std::shared_ptr<Mapping> mapping = found->second;
  mappings().by_pointer.erase(found);
  end_loans({pointer, mapping->size});
  if (mapping->is_written && mapping->delivered) {
    call.note_contents(field::uploaded, pointer, mapping->size);
    if (mapping->stand_in) {
      std::memcpy(mapping->real, pointer, mapping->size);
    }
  }
  return std::exchange(mapping->real, nullptr);
}

Call image_transfer(const char* function, cl_mem image, const size_t* origin,
                    const size_t* region) {
  return Call(function)
      .note(field::object, image)
      .note(field::origin, origin, 3)
      .note(field::region, region, 3);
}

}  // namespace

WRAP(cl_int, clEnqueueWriteBuffer)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size,
 const void* host, WAITS) {
  Call call("clEnqueueWriteBuffer");
  call.note(field::offset, offset).note(field::size, size);
  return upload(call, {queue, WAITED, blocking != 0}, buffer, {host, size}, [&](const void* from) {
    return __real_clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, from, WAITED);
  });
}

WRAP(cl_int, clEnqueueReadBuffer)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void* host,
 WAITS) {
  Call call("clEnqueueReadBuffer");
  call.note(field::object, buffer).note(field::offset, offset).note(field::size, size);
  return download(call, {queue, WAITED, blocking != 0}, host, size, [&](cl_bool wait, void* to) {
    return __real_clEnqueueReadBuffer(queue, buffer, wait, offset, size, to, WAITED);
  });
}

WRAP(cl_int, clEnqueueWriteBufferRect)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
 const size_t* host_origin, const size_t* region, size_t row, size_t slice, size_t host_row,
 size_t host_slice, const void* host, WAITS) {
  Call call("clEnqueueWriteBufferRect");
  return upload(call, {queue, WAITED, blocking != 0}, buffer, {host, 0}, [&](const void* from) {
    return __real_clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region,
                                           row, slice, host_row, host_slice, from, WAITED);
  });
}

WRAP(cl_int, clEnqueueReadBufferRect)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t* origin,
 const size_t* host_origin, const size_t* region, size_t row, size_t slice, size_t host_row,
 size_t host_slice, void* host, WAITS) {
  Call call("clEnqueueReadBufferRect");
  return download(call.note(field::object, buffer), {queue, WAITED, blocking != 0}, host, 0,
                  [&](cl_bool wait, void* to) {
                    return __real_clEnqueueReadBufferRect(queue, buffer, wait, origin, host_origin,
                                                          region, row, slice, host_row, host_slice,
                                                          to, WAITED);
                  });
}

WRAP(cl_int, clEnqueueWriteImage)
(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin, const size_t* region,
 size_t row, size_t slice, const void* host, WAITS) {
  Call call =
      image_transfer("clEnqueueWriteImage", image, origin, region).note(field::row_pitch, row);
  const HostBytes source = {host, packed_image_bytes(image, region, row, slice)};
  return upload(call, {queue, WAITED, blocking != 0}, image, source, [&](const void* from) {
    return __real_clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, from,
                                      WAITED);
  });
}

WRAP(cl_int, clEnqueueReadImage)
(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin, const size_t* region,
 size_t row, size_t slice, void* host, WAITS) {
  Call call =
      image_transfer("clEnqueueReadImage", image, origin, region).note(field::row_pitch, row);
  return download(call, {queue, WAITED, blocking != 0}, host,
                  packed_image_bytes(image, region, row, slice), [&](cl_bool wait, void* to) {
                    return __real_clEnqueueReadImage(queue, image, wait, origin, region, row, slice,
                                                     to, WAITED);
                  });
}

WRAP(void*, clEnqueueMapBuffer)
(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset,
 size_t size, WAITS, cl_int* status) {
  Call call("clEnqueueMapBuffer");
  call.note(field::offset, offset).note(field::size, size);
  return map(call, {queue, WAITED, blocking != 0}, buffer, flags, size, status,
             [&](cl_bool wait, cl_int* real_status) {
               return __real_clEnqueueMapBuffer(queue, buffer, wait, flags, offset, size, WAITED,
                                                real_status);
             });
}

WRAP(void*, clEnqueueMapImage)
(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags, const size_t* origin,
 const size_t* region, size_t* row, size_t* slice, WAITS, cl_int* status) {
  Call call = image_transfer("clEnqueueMapImage", image, origin, region);
  return map(call, {queue, WAITED, blocking != 0}, image, flags, 0, status,
             [&](cl_bool wait, cl_int* real_status) {
               return __real_clEnqueueMapImage(queue, image, wait, flags, origin, region, row,
                                               slice, WAITED, real_status);
             });
}

WRAP(cl_int, clEnqueueUnmapMemObject)(cl_command_queue queue, cl_mem object, void* pointer, WAITS) {
  Call call("clEnqueueUnmapMemObject");
  void* real_pointer = end_mapping(call.note(field::object, object), pointer);
  return enqueue(call, {queue, WAITED}, [&] {
    return __real_clEnqueueUnmapMemObject(queue, object, real_pointer, WAITED);
  });
}

}  // namespace tutor::recorder
