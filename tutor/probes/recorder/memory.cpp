// An exercise's new buffers and images are filled with poison, so that unwritten output is never
// right by luck.
#include <algorithm>
#include <array>
#include <vector>

#include "tutor/probes/recorder/in_flight.hpp"

namespace tutor::recorder {

namespace {

constexpr size_t largest_poisoned = size_t{256} << 20;

using Create = std::function<cl_mem(cl_mem_flags flags, void* host, cl_int* status)>;

// The object is first made just as the program asked, so that a failure is the program's own.
cl_mem create_poisoned(Call& call, cl_mem_flags flags, void* host, cl_int* status,
                       const Create& create, const std::function<size_t(cl_mem)>& packed_bytes) {
  return call.note(field::flags, flags)
      .note(field::pointer, host)
      .create(status, [&](cl_int* real_status) {
        cl_mem object = create(flags, host, real_status);
        const size_t bytes = object != nullptr ? packed_bytes(object) : 0;
        if ((flags & CL_MEM_USE_HOST_PTR) != 0 && can_watch({host, bytes})) {
          watch_host_bytes(call, {host, bytes}, object);
        }
        call.note_contents(field::uploaded, bytes != 0 ? host : nullptr, bytes);
        const long poison = setting(protocol::poison);
        if (host != nullptr || poison == 0 || bytes == 0 || bytes > largest_poisoned) {
          return object;
        }
        std::vector<char> contents(bytes, static_cast<char>(poison));
        cl_mem poisoned = create(flags | CL_MEM_COPY_HOST_PTR, contents.data(), nullptr);
        if (poisoned == nullptr) {
          return object;
        }
        REAL(clReleaseMemObject)(object);
        return poisoned;
      });
}

// OpenCL 3.0 defines no properties for memory, so without an extension these calls are the old
// ones.
bool has_any(const cl_mem_properties* properties) {
  return properties != nullptr && *properties != 0;
}

cl_mem create_image(Call call, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc& shape, void* host, cl_int* status, const Create& create) {
  const bool is_1d = shape.image_type == CL_MEM_OBJECT_IMAGE1D;
  const bool is_3d = shape.image_type == CL_MEM_OBJECT_IMAGE3D;
  const bool is_plain = is_1d || is_3d || shape.image_type == CL_MEM_OBJECT_IMAGE2D;
  const std::array<size_t, 3> region = {shape.image_width, is_1d ? 1 : shape.image_height,
                                        is_3d ? shape.image_depth : 1};
  call.note(field::extent, region.data(), region.size())
      .note(field::row_pitch, shape.image_row_pitch);
  if (format != nullptr) {
    call.note(field::order, format->image_channel_order)
        .note(field::channel_type, format->image_channel_data_type);
  }
  return create_poisoned(call, flags, host, status, create, [&](cl_mem image) {
    call.note(field::image_bytes, packed_image_bytes(image, region.data(), 0, 0));
    const bool owns_memory = is_plain && shape.buffer == nullptr;
    return owns_memory ? packed_image_bytes(image, region.data(), shape.image_row_pitch,
                                            shape.image_slice_pitch)
                       : 0;
  });
}

size_t origin_alignment(cl_mem buffer) {
  auto* context = info<cl_context>(clGetMemObjectInfo, buffer, CL_MEM_CONTEXT);
  const auto devices =
      info<std::array<cl_device_id, 16>>(clGetContextInfo, context, CL_CONTEXT_DEVICES);
  return info<cl_uint>(REAL(clGetDeviceInfo), devices[0], CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
}

}  // namespace

size_t packed_image_bytes(cl_mem image, const size_t* region, size_t row_pitch,
                          size_t slice_pitch) {
  if (region == nullptr) {
    return 0;
  }
  const size_t row = region[0] * info<size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
  const size_t slice = row * region[1];
  const bool packed =
      (row_pitch == 0 || row_pitch == row) && (slice_pitch == 0 || slice_pitch == slice);
  return packed ? slice * region[2] : 0;
}

WRAP(cl_mem, clCreateBuffer)
(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
  Call call("clCreateBuffer");
  return create_poisoned(
      call.note(field::size, size), flags, host, status,
      [&](cl_mem_flags used_flags, void* data, cl_int* real_status) {
        return REAL(clCreateBuffer)(context, used_flags, size, data, real_status);
      },
      [&](cl_mem) { return size; });
}

WRAP(cl_mem, clCreateBufferWithProperties)
(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, size_t size,
 void* host, cl_int* status) {
  if (!has_any(properties)) {
    return __wrap_clCreateBuffer(context, flags, size, host, status);
  }
  return Call("clCreateBufferWithProperties").create(status, [&](cl_int* real_status) {
    return REAL(clCreateBufferWithProperties)(context, properties, flags, size, host, real_status);
  });
}

WRAP(cl_mem, clCreateSubBuffer)
(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
 cl_int* status) {
  const auto part =
      region != nullptr ? *static_cast<const cl_buffer_region*>(region) : cl_buffer_region{};
  note_use(buffer);  // From now on it can be changed under another name.
  Call call("clCreateSubBuffer");
  return call.note(field::object, buffer)
      .note(field::flags, flags)
      .note(field::offset, part.origin)
      .note(field::size, part.size)
      .create(status, [&](cl_int* real_status) {
        cl_mem made = REAL(clCreateSubBuffer)(buffer, flags, type, region, real_status);
        if (*real_status == CL_MISALIGNED_SUB_BUFFER_OFFSET) {
          call.note(field::alignment, origin_alignment(buffer));
        }
        return made;
      });
}

WRAP(cl_mem, clCreateImage)
(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
 void* host, cl_int* status) {
  return create_image(
      Call("clCreateImage"), flags, format, shape != nullptr ? *shape : cl_image_desc{}, host,
      status, [&](cl_mem_flags used_flags, void* data, cl_int* real_status) {
        return REAL(clCreateImage)(context, used_flags, format, shape, data, real_status);
      });
}

WRAP(cl_mem, clCreateImageWithProperties)
(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
 const cl_image_format* format, const cl_image_desc* shape, void* host, cl_int* status) {
  if (!has_any(properties)) {
    return __wrap_clCreateImage(context, flags, format, shape, host, status);
  }
  return Call("clCreateImageWithProperties").create(status, [&](cl_int* real_status) {
    return REAL(clCreateImageWithProperties)(context, properties, flags, format, shape, host,
                                             real_status);
  });
}

WRAP(cl_mem, clCreateImage2D)
(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width, size_t height,
 size_t row_pitch, void* host, cl_int* status) {
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, width, height, 1, 0, row_pitch};
  return create_image(Call("clCreateImage2D"), flags, format, shape, host, status,
                      [&](cl_mem_flags used_flags, void* data, cl_int* real_status) {
                        return REAL(clCreateImage2D)(context, used_flags, format, width, height,
                                                     row_pitch, data, real_status);
                      });
}

WRAP(cl_mem, clCreateImage3D)
(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width, size_t height,
 size_t depth, size_t row_pitch, size_t slice_pitch, void* host, cl_int* status) {
  const cl_image_desc shape = {
      CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch, slice_pitch};
  return create_image(Call("clCreateImage3D"), flags, format, shape, host, status,
                      [&](cl_mem_flags used_flags, void* data, cl_int* real_status) {
                        return REAL(clCreateImage3D)(context, used_flags, format, width, height,
                                                     depth, row_pitch, slice_pitch, data,
                                                     real_status);
                      });
}

}  // namespace tutor::recorder
