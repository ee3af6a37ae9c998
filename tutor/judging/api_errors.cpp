#include "tutor/judging/api_errors.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "common/device.hpp"
#include "tutor/base/text.hpp"
#include "tutor/judging/arguments.hpp"

namespace tutor {
namespace {

struct Explanation {
  std::string cause, text;
};

using Sizes = std::vector<std::uint64_t>;

Explanation explain_argument(const Trace& trace, const Call& call) {
  const std::vector<std::string> parameters = parameters_of(trace, call);
  const size_t index = call.number("index");
  const std::string argument = argument_name(parameters, index);
  if (call.status() == CL_INVALID_ARG_INDEX) {
    return {"argument_index",
            cat("there is no argument ", index, ". The kernel has ", parameters.size(),
                ", counted from 0: ", join(parameters, ", "), ".")};
  }
  if (call.status() == CL_INVALID_ARG_SIZE) {
    const bool is_memory = contains(argument, "*") || contains(argument, "image");
    const std::string type = between(argument, "(", " ");
    const std::string mend =
        is_memory
            ? "A buffer or an image is passed as sizeof(cl_mem) and the address of its handle."
        : type.empty() ? "Pass a variable of just the kernel's type."
                       : cat("Pass a cl_", type, ", and its size.");
    const bool is_size_t = !is_memory && call.number("size") == sizeof(size_t);
    return {"argument_size", cat(argument, " was given ", count_of(call.number("size"), "byte"),
                                 is_size_t ? ", as for a size_t or a double. " : ". ", mend)};
  }
  return {"argument_value", cat(argument,
                                " got a value that it cannot take. Pass the address of the "
                                "variable, and keep to the kernel's order.")};
}

Explanation explain_group_size(const Call& call) {
  const Sizes global = call.numbers("global");
  const Sizes local = call.numbers("local");
  for (size_t i = 0; i < std::min(global.size(), local.size()); ++i) {
    if (local[i] != 0 && global[i] % local[i] != 0) {
      return {"global_not_multiple",
              cat("global size ", global[i], " is no multiple of local size ", local[i],
                  global.size() > 1 ? cat(" in dimension ", i) : "", "; round up to ",
                  common::round_up(global[i], local[i]),
                  " and guard against the spare work-items in the kernel.")};
    }
  }
  const std::uint64_t items =
      std::accumulate(local.begin(), local.end(), std::uint64_t{1}, std::multiplies<>());
  if (items > call.number("group_limit")) {
    return {
        "group_too_large",
        cat("a work-group of ", sizes_text(local), " is more than the ", call.number("group_limit"),
            " items that this device allows for the kernel. Ask it: common::fit_work_group does.")};
  }
  return {"group_size",
          cat("the kernel cannot run with local size ", local.empty() ? "NULL" : sizes_text(local),
              ". Does it require another?")};
}

Explanation explain_launch(const Trace& trace, const Call& call) {
  switch (call.status()) {
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return explain_group_size(call);
    case CL_INVALID_WORK_DIMENSION:
      return {"dimensions",
              cat("a range has 1, 2 or 3 dimensions, not ", call.number("dimensions"), ".")};
    case CL_INVALID_GLOBAL_WORK_SIZE:
      return {"empty_range",
              cat("the global size is ",
                  call.text("global").empty() ? "NULL" : sizes_text(call.numbers("global")),
                  ". It counts work-items, and none of its parts may be 0.")};
    case CL_INVALID_KERNEL_ARGS: {
      const Arguments arguments = arguments_of(trace, call);
      const auto unset = std::find(arguments.begin(), arguments.end(), nullptr);
      const std::string which = unset == arguments.end() ? "an argument"
                                                         : argument_name(parameters_of(trace, call),
                                                                         unset - arguments.begin());
      return {"argument_not_set", which + " was never set. Call clSetKernelArg for it."};
    }
    default:
      return {};
  }
}

Explanation explain_image_transfer(const Call& image, const Call& call) {
  const Sizes region = call.numbers("region");
  const std::string extent = sizes_text(image.numbers("extent"));
  if (std::count(region.begin(), region.end(), 0) > 0) {
    return {"image_region",
            cat("the region is ", sizes_text(region),
                ". A dimension that the image does not have is 1, not 0: all of this one is ",
                extent, ".")};
  }
  return {"image_region",
          cat("a region of ", sizes_text(region), " at (",
              replace_all(sizes_text(call.numbers("origin")), "x", ", "), ") with a row pitch of ",
              call.number("row_pitch"), " does not fit an image of ", extent,
              ". The region counts pixels; the pitch counts bytes, or is 0.")};
}

Explanation explain_transfer(const Call& memory, const Call& call) {
  if (call.has("pointer") && call.number("pointer") == 0) {
    return {"null_pointer", "the pointer to the host's memory is null. Is the vector still empty?"};
  }
  if (memory.makes_image() && call.has("region")) {
    return explain_image_transfer(memory, call);
  }
  if (call.has("size") && call.number("offset") + call.number("size") > memory.number("size")) {
    return {"transfer_too_large",
            cat(call.number("size"), " bytes at offset ", call.number("offset"),
                " do not fit a buffer of ", count_of(memory.number("size"), "byte"),
                ". All sizes count bytes, not elements, in clCreateBuffer too.")};
  }
  return {};
}

// Where the status says it all.
Explanation explain_status(const Call& call) {
  static const std::map<int, Explanation> by_status = {
      {CL_INVALID_HOST_PTR,
       {"host_pointer",
        "a host pointer needs CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR, and those flags need a "
        "host pointer."}},
      {CL_INVALID_PROGRAM_EXECUTABLE,
       {"not_built", "the program has not been built. Call clBuildProgram first."}},
      {CL_PROFILING_INFO_NOT_AVAILABLE,
       {"no_profiling",
        "a command has times only once it has finished, and only on a queue made with "
        "CL_QUEUE_PROFILING_ENABLE."}},
      {CL_INVALID_EVENT,
       {"bad_event",
        "that is not an event. A command makes one only if its last argument is the address of a "
        "cl_event."}},
      {CL_INVALID_EVENT_WAIT_LIST,
       {"wait_list",
        "the wait list and its count disagree, or it holds something that is not an event. Without "
        "one, pass 0 and nullptr."}},
      {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
       {"image_format",
        "that channel order and data type do not go together. CL_RGBA goes with all types."}},
      {CL_IMAGE_FORMAT_NOT_SUPPORTED,
       {"image_format",
        "this device lacks that image format. Every device with images has CL_RGBA."}},
  };
  if (const auto known = by_status.find(call.status()); known != by_status.end()) {
    return known->second;
  }
  const bool bad_handle =
      call.status() == CL_INVALID_CONTEXT || call.status() == CL_INVALID_COMMAND_QUEUE ||
      call.status() == CL_INVALID_MEM_OBJECT || call.status() == CL_INVALID_PROGRAM ||
      call.status() == CL_INVALID_KERNEL || call.status() == CL_INVALID_DEVICE;
  return bad_handle ? Explanation{"bad_handle",
                                  "that object was never created, is of another kind, or has been "
                                  "released."}
                    : Explanation{};
}

Explanation explain(const Trace& trace, const Call& call) {
  if (call.status() == CL_DEVICE_NOT_FOUND) {
    const bool gpu = call.number("type") == CL_DEVICE_TYPE_GPU;
    return {
        "device_type_fixed",
        cat("the program asks for ", gpu ? "a GPU" : "one type of device",
            " only, and this device is not one. Ask for CL_DEVICE_TYPE_ALL, or fall back to it.")};
  }
  if (call.status() == CL_INVALID_KERNEL_NAME) {
    const std::string names = replace_all(call.text("available"), ";", ", ");
    return {"kernel_name",
            cat("there is no kernel called \"", call.text("name"), "\". The program has ",
                names.empty() ? "none: is __kernel missing?" : names + ".")};
  }
  if (call.status() == CL_INVALID_BUILD_OPTIONS) {
    return {"build_options",
            cat("the driver does not know the options \"", call.text("options"), "\".")};
  }
  if (call.status() == CL_INVALID_BUFFER_SIZE) {
    return {"buffer_size", cat("a buffer cannot hold ", call.number("size"), " bytes.")};
  }
  if (call.has("room") && call.number("room") == 0 && call.status() == CL_INVALID_VALUE) {
    return {"no_room",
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
    explanation = {"image_size",
                   cat("an image of ", sizes_text(call.numbers("extent")), " with a row pitch of ",
                       call.number("row_pitch"),
                       " cannot be made. Without a host pointer the pitch must be 0.")};
  } else if (call.makes_image() && call.status() == CL_INVALID_OPERATION &&
             call.number("order") != CL_RGBA) {
    // PoCL's answer where others say CL_IMAGE_FORMAT_NOT_SUPPORTED.
    explanation = {"image_format", "this device may lack that channel order. Use CL_RGBA."};
  }
  return explanation.text.empty() ? explain_status(call) : explanation;
}

}  // namespace

Finding explain_failed_call(const Program& program, const Trace& trace, const Call& call) {
  const Explanation explanation = explain(trace, call);
  return {Kind::api_error, explanation.cause, program.locate(call),
          cat(call.function, " failed with ", common::error_name(call.status()),
              explanation.text.empty() ? "." : ": " + explanation.text)};
}

}  // namespace tutor
