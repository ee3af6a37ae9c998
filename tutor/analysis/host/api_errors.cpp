#include <algorithm>
#include <map>
#include <numeric>

#include "common/check.hpp"
#include "tutor/analysis/host/host.hpp"

namespace tutor {
namespace {

struct Explanation {
  Cause cause = Cause::unknown;
  std::string text;
};

using Sizes = std::vector<std::uint64_t>;

Explanation explain_argument(const Trace& trace, const Call& call) {
  const Parameter parameter = trace.parameter(call);
  const std::string argument = parameter.title();
  if (call.status() == CL_INVALID_ARG_INDEX) {
    std::vector<std::string> all;
    for (const Parameter& other : trace.parameters(call)) {
      all.push_back(other.declaration());
    }
    return {Cause::argument_index,
            cat("there is no argument ", parameter.index, ". The kernel has ", all.size(),
                ", counted from 0: ", join(all, ", "), ".")};
  }
  if (call.status() == CL_INVALID_ARG_SIZE) {
    const bool is_memory = parameter.is_memory();
    const std::string& type = parameter.type;
    const std::string advice =
        is_memory
            ? "A buffer or an image is passed as sizeof(cl_mem) and the address of its handle."
        : type.empty() ? "Pass a variable of just the kernel's type."
                       : cat("Pass a cl_", type, ", and its size.");
    const bool is_size_t = !is_memory && call.get(field::size) == sizeof(size_t);
    return {Cause::argument_size,
            cat(argument, " was given ", count_of(call.get(field::size), "byte"),
                is_size_t ? ", as for a size_t or a double. " : ". ", advice)};
  }
  return {Cause::argument_value, cat(argument,
                                     " got a value that it cannot take. Pass the address of the "
                                     "variable, and keep to the kernel's order.")};
}

Explanation explain_group_size(const Call& call) {
  const Sizes global = call.get(field::global);
  const Sizes local = call.get(field::local);
  for (size_t i = 0; i < std::min(global.size(), local.size()); ++i) {
    if (local[i] != 0 && global[i] % local[i] != 0) {
      return {
          Cause::global_not_multiple,
          cat("global size ", global[i], " is no multiple of local size ", local[i],
              global.size() > 1 ? cat(" in dimension ", i) : "",
              ". The global size counts work-items, not work-groups: it is the number of groups "
              "times the local size, and the kernel must guard against the spare ones.")};
    }
  }
  const std::uint64_t items =
      std::accumulate(local.begin(), local.end(), std::uint64_t{1}, std::multiplies<>());
  if (items > call.get(field::group_limit)) {
    return {
        Cause::group_too_large,
        cat("a work-group of ", sizes_text(local), " is more than the ",
            call.get(field::group_limit),
            " items that this device allows for the kernel. Ask it: common::fit_work_group does.")};
  }
  return {Cause::group_size,
          cat("the kernel cannot run with local size ", local.empty() ? "NULL" : sizes_text(local),
              ". Does it require another?")};
}

Explanation explain_launch(const Trace& trace, const Call& call) {
  switch (call.status()) {
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return explain_group_size(call);
    case CL_INVALID_WORK_DIMENSION:
      return {Cause::dimensions,
              cat("a range has 1, 2 or 3 dimensions, not ", call.get(field::dimensions), ".")};
    case CL_INVALID_GLOBAL_WORK_SIZE:
      return {Cause::empty_range,
              cat("the global size is ",
                  call.get(field::global).empty() ? "NULL" : sizes_text(call.get(field::global)),
                  ". It counts work-items, and none of its parts may be 0.")};
    case CL_INVALID_KERNEL_ARGS: {
      const std::vector<Parameter> all = trace.parameters(call);
      const auto unset = std::find_if(all.begin(), all.end(),
                                      [](const Parameter& one) { return one.set == nullptr; });
      const std::string which = unset == all.end() ? "an argument" : unset->title();
      return {Cause::argument_not_set, which + " was never set. Call clSetKernelArg for it."};
    }
    default:
      return {};
  }
}

Explanation explain_image_transfer(const Call& image, const Call& call) {
  const Sizes region = call.get(field::region);
  const std::string extent = sizes_text(image.get(field::extent));
  if (std::count(region.begin(), region.end(), 0) > 0) {
    return {Cause::image_region,
            cat("the region is ", sizes_text(region),
                ". A dimension that the image does not have is 1, not 0: all of this one is ",
                extent, ".")};
  }
  return {Cause::image_region,
          cat("a region of ", sizes_text(region), " at (",
              replace_all(sizes_text(call.get(field::origin)), "x", ", "), ") with a row pitch of ",
              call.get(field::row_pitch), " does not fit an image of ", extent,
              ". The region counts pixels; the pitch counts bytes, or is 0.")};
}

Explanation explain_transfer(const Call& memory, const Call& call) {
  if (call.has(field::pointer) && call.get(field::pointer) == 0) {
    return {Cause::null_pointer,
            "the pointer to the host's memory is null. Is the vector still empty?"};
  }
  if (memory.makes_image() && call.has(field::region)) {
    return explain_image_transfer(memory, call);
  }
  if (call.has(field::size) &&
      call.get(field::offset) + call.get(field::size) > memory.get(field::size)) {
    return {Cause::transfer_too_large,
            cat(call.get(field::size), " bytes at offset ", call.get(field::offset),
                " do not fit a buffer of ", count_of(memory.get(field::size), "byte"),
                ". All sizes count bytes, not elements, in clCreateBuffer too.")};
  }
  return {};
}

// Where the status says it all.
Explanation explain_status(const Call& call) {
  static const std::map<int, Explanation> by_status = {
      {CL_INVALID_HOST_PTR,
       {Cause::host_pointer,
        "a host pointer needs CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, and those flags need a "
        "host pointer."}},
      {CL_INVALID_PROGRAM_EXECUTABLE,
       {Cause::not_built, "the program has not been built. Call clBuildProgram first."}},
      {CL_PROFILING_INFO_NOT_AVAILABLE,
       {Cause::no_profiling,
        "a command has times only once it has finished, and only on a queue made with "
        "CL_QUEUE_PROFILING_ENABLE."}},
      {CL_INVALID_EVENT,
       {Cause::bad_event,
        "that is not an event. A command makes one only if its last argument is the address of a "
        "cl_event."}},
      {CL_INVALID_EVENT_WAIT_LIST,
       {Cause::wait_list,
        "the wait list and its count disagree, or it holds something that is not an event. Without "
        "one, pass 0 and nullptr."}},
      {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
       {Cause::image_format,
        "that channel order and data type do not go together. CL_RGBA goes with all types."}},
      {CL_IMAGE_FORMAT_NOT_SUPPORTED,
       {Cause::image_format,
        "this device lacks that image format. Every device with images has CL_RGBA."}},
  };
  if (const auto known = by_status.find(call.status()); known != by_status.end()) {
    return known->second;
  }
  const bool bad_handle =
      call.status() == CL_INVALID_CONTEXT || call.status() == CL_INVALID_COMMAND_QUEUE ||
      call.status() == CL_INVALID_MEM_OBJECT || call.status() == CL_INVALID_PROGRAM ||
      call.status() == CL_INVALID_KERNEL || call.status() == CL_INVALID_DEVICE;
  return bad_handle ? Explanation{Cause::bad_handle,
                                  "that object was never created, is of another kind, or has been "
                                  "released."}
                    : Explanation{};
}

Explanation explain(const Trace& trace, const Call& call) {
  if (call.status() == CL_DEVICE_NOT_FOUND) {
    const bool gpu = call.get(field::device_type) == CL_DEVICE_TYPE_GPU;
    return {
        Cause::device_type_fixed,
        cat("the program asks for ", gpu ? "a GPU" : "one type of device",
            " only, and this device is not one. Ask for CL_DEVICE_TYPE_ALL, or fall back to it.")};
  }
  if (trace.found_device_full(call)) {
    return {Cause::out_of_resources,
            "the device has too little memory left. Look for a huge buffer or private array, and "
            "close other programs that use the device."};
  }
  if (call.status() == CL_OUT_OF_RESOURCES) {
    return {Cause::after_kernel_fault,
            "either an earlier kernel accessed memory out of bounds, which NVIDIA's driver reports "
            "in this way, or the device has too little memory left."};
  }
  if (call.function == "clFinish" && call.status() == CL_INVALID_COMMAND_QUEUE &&
      trace.maker(call) != nullptr) {
    return {Cause::after_kernel_fault,
            "the queue is a real one, so an earlier kernel has accessed memory out of bounds. "
            "NVIDIA's driver reports that in this way."};
  }
  if (call.status() == CL_INVALID_KERNEL_NAME) {
    const std::string names = replace_all(call.get(field::available), ";", ", ");
    return {Cause::kernel_name,
            cat("there is no kernel called \"", call.get(field::name), "\". The program has ",
                names.empty() ? "none: is __kernel missing?" : names + ".")};
  }
  if (call.status() == CL_INVALID_BUILD_OPTIONS) {
    return {Cause::build_options,
            cat("the driver does not know the options \"", call.get(field::options), "\".")};
  }
  if (call.has(field::alignment)) {
    return {Cause::misaligned_origin,
            cat("a sub-buffer's origin must be a multiple of ", call.get(field::alignment),
                " bytes on this device, and this one is ", call.get(field::offset),
                ". CL_DEVICE_MEM_BASE_ADDR_ALIGN gives that alignment, in bits. Round the origin "
                "up, or use a buffer of its own.")};
  }
  if (call.status() == CL_INVALID_BUFFER_SIZE) {
    return {Cause::buffer_size, cat("a buffer cannot hold ", call.get(field::size), " bytes.")};
  }
  if (call.is_question() && call.get(field::needed) > call.get(field::size)) {
    return {Cause::answer_too_large,
            cat("the answer takes ", call.get(field::needed), " bytes, and there is room for ",
                call.get(field::size), ". Ask for its size first, with 0 and nullptr.")};
  }
  if (call.has(field::room) && call.get(field::room) == 0 && call.status() == CL_INVALID_VALUE) {
    return {Cause::no_room,
            "with 0 entries it only counts: pass nullptr for the list, and a place for the count."};
  }
  Explanation explanation;
  const Call* memory = trace.maker(call);
  if (call.function == "clSetKernelArg" && call.status() != CL_INVALID_KERNEL) {
    explanation = explain_argument(trace, call);
  } else if (call.is_launch()) {
    explanation = explain_launch(trace, call);
  } else if (starts_with(call.function, "clEnqueue") && call.status() == CL_INVALID_VALUE &&
             memory != nullptr) {
    explanation = explain_transfer(*memory, call);
  } else if (call.makes_image() && (call.status() == CL_INVALID_IMAGE_SIZE ||
                                    call.status() == CL_INVALID_IMAGE_DESCRIPTOR)) {
    explanation = {Cause::image_size,
                   cat("an image of ", sizes_text(call.get(field::extent)), " with a row pitch of ",
                       call.get(field::row_pitch),
                       " cannot be made. Without a host pointer the pitch must be 0.")};
  } else if (call.makes_image() && call.status() == CL_INVALID_OPERATION &&
             call.get(field::order) != CL_RGBA) {
    // PoCL's answer where others say CL_IMAGE_FORMAT_NOT_SUPPORTED.
    explanation = {Cause::image_format, "this device may lack that channel order. Use CL_RGBA."};
  }
  return explanation.text.empty() ? explain_status(call) : explanation;
}

}  // namespace

Finding explain_failed_call(const Trace& trace, const Call& call) {
  const Explanation explanation = explain(trace, call);
  return {Kind::api_error, explanation.cause, call.where,
          cat(call.function, " failed with ", common::error_name(call.status()),
              explanation.text.empty() ? "." : ": " + explanation.text)};
}

}  // namespace tutor
