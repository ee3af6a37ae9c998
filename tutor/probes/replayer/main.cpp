// replayer FOLDER POSITION...: makes these saved launches of one kernel again, in the simulator.
// It writes only to its working directory. The recorder is linked in, and tells of any failure.
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "common/check.hpp"
#include "tutor/probes/build_options.hpp"
#include "tutor/probes/protocol.hpp"
#include "tutor/probes/saved_launch.hpp"

namespace {

namespace fs = std::filesystem;
using namespace tutor::capture;

struct Simulator {
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
};

// Makes a call that returns an object.
template <class Create, class... Arguments>
auto made(Create create, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto object = create(arguments..., &status);
  CL_CHECK_STATUS(status, "a call of the replay");
  return object;
}

std::string contents_of(const fs::path& path) {
  std::string bytes(fs::file_size(path), '\0');
  std::ifstream(path).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  return bytes;
}

cl_program from_source(const Simulator& on, const std::string& source) {
  const char* text = source.c_str();
  return made(clCreateProgramWithSource, on.context, 1, &text, nullptr);
}

// Puts the included files under `root`, as they were. Returns the options that find them there.
std::string lay_out(const Unit& unit, const fs::path& root) {
  const auto copy_of = [&](const fs::path& path) { return root / path.relative_path(); };
  for (const File& file : unit.includes) {
    fs::create_directories(copy_of(file.path).parent_path());
    std::ofstream(copy_of(file.path)) << file.text;
  }
  tutor::BuildOptions given = tutor::parse_build_options(unit.options);
  given.include_dirs.insert(given.include_dirs.begin(), ".");
  std::string copies;
  std::string originals;
  for (const std::string& name : given.include_dirs) {
    const fs::path folder = (fs::path(unit.folder) / name).lexically_normal();
    fs::create_directories(copy_of(folder));
    copies += " -I \"" + copy_of(folder).string() + "\"";
    originals += " -I \"" + folder.string() + "\"";
  }
  return given.language + copies + originals;
}

cl_program build(const Simulator& on, const Program& saved) {
  if (saved.units.size() == 1 && saved.units[0].headers.empty()) {
    cl_program program = from_source(on, saved.units[0].source);
    CL_CHECK(clBuildProgram(program, 1, &on.device, lay_out(saved.units[0], "unit").c_str(),
                            nullptr, nullptr));
    return program;
  }
  std::vector<cl_program> parts;
  for (const Unit& unit : saved.units) {
    std::vector<cl_program> headers;
    std::vector<const char*> names;
    for (const File& header : unit.headers) {
      headers.push_back(from_source(on, header.text));
      names.push_back(header.path.c_str());
    }
    const std::string before = saved.text(parts.size());
    const auto first_line = 1 + std::count(before.begin(), before.end(), '\n');
    const std::string options = lay_out(unit, "unit" + std::to_string(parts.size()));
    parts.push_back(from_source(on, "#line " + std::to_string(first_line) + "\n" + unit.source));
    CL_CHECK(clCompileProgram(parts.back(), 1, &on.device, options.c_str(), headers.size(),
                              headers.data(), names.data(), nullptr, nullptr));
  }
  return made(clLinkProgram, on.context, 1, &on.device, "", parts.size(), parts.data(), nullptr,
              nullptr);
}

// The kernel works on `bytes` themselves.
cl_mem make_memory(const Simulator& on, const Memory& memory, char* bytes) {
  const cl_mem_flags flags = memory.flags | CL_MEM_USE_HOST_PTR;
  if (!memory.image) {
    return made(clCreateBuffer, on.context, flags, memory.size, bytes);
  }
  const Image& image = *memory.image;
  const cl_image_format format = {image.order, image.channel_type};
  cl_image_desc shape = {image.type, image.region[0], image.region[1], image.region[2]};
  shape.image_array_size = image.region[image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2];
  if (image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    shape.buffer = made(clCreateBuffer, on.context, flags, memory.size, bytes);
    return made(clCreateImage, on.context, memory.flags, &format, &shape, nullptr);
  }
  return made(clCreateImage, on.context, flags, &format, &shape, bytes);
}

// Adds to `objects` any memory object that it makes.
void set_argument(const Simulator& on, cl_kernel kernel, cl_uint index, const Launch& launch,
                  std::vector<cl_mem>& objects) {
  const Argument& argument = launch.arguments[index];
  if (const auto* part = std::get_if<MemoryArgument>(&argument)) {
    cl_mem object = objects.at(part->memory);
    if (part->size != launch.memories[part->memory].size) {
      const cl_buffer_region region = {part->offset, part->size};
      object = objects.emplace_back(
          made(clCreateSubBuffer, object, 0, CL_BUFFER_CREATE_TYPE_REGION, &region));
    }
    CL_CHECK(clSetKernelArg(kernel, index, sizeof(cl_mem), &object));
  } else if (const auto* given = std::get_if<SamplerArgument>(&argument)) {
    cl_sampler sampler =
        made(clCreateSampler, on.context, given->normalised, given->addressing, given->filter);
    CL_CHECK(clSetKernelArg(kernel, index, sizeof(cl_sampler), &sampler));
  } else {
    const auto& [size, bytes] = std::get<ValueArgument>(argument);
    cl_kernel_arg_address_qualifier space = 0;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof(space), &space,
                       nullptr);
    const bool is_null = bytes.find_first_not_of('\0') == std::string::npos;
    if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE && !is_null) {
      throw std::runtime_error("An argument is memory that was made in an unknown way.");
    }
    CL_CHECK(clSetKernelArg(kernel, index, size, bytes.empty() ? nullptr : bytes.data()));
  }
}

void replay(const Simulator& on, cl_kernel kernel, const Launch& launch, std::string& contents) {
  std::vector<cl_mem> objects;
  std::vector<std::pair<cl_mem, void*>> mapped;
  char* bytes = contents.data();
  for (const Memory& memory : launch.memories) {
    cl_mem object = objects.emplace_back(make_memory(on, memory, bytes));
    bytes += memory.size;
    for (const Mapping& part : memory.mappings) {
      mapped.emplace_back(object, made(clEnqueueMapBuffer, on.queue, object, CL_TRUE, part.flags,
                                       part.offset, part.size, 0, nullptr, nullptr));
    }
  }
  for (cl_uint index = 0; index < launch.arguments.size(); ++index) {
    set_argument(on, kernel, index, launch, objects);
  }
  const auto or_null = [](const std::vector<size_t>& sizes) {
    return sizes.empty() ? nullptr : sizes.data();
  };
  CL_CHECK(clEnqueueNDRangeKernel(on.queue, kernel, launch.global.size(), or_null(launch.offset),
                                  launch.global.data(), or_null(launch.local), 0, nullptr,
                                  nullptr));
  for (const auto& [object, pointer] : mapped) {
    CL_CHECK(clEnqueueUnmapMemObject(on.queue, object, pointer, 0, nullptr, nullptr));
  }
  CL_CHECK(clFinish(on.queue));
  std::for_each(objects.rbegin(), objects.rend(), clReleaseMemObject);
}

}  // namespace

int main(int argc, char** argv) try {
  Simulator on;
  CL_CHECK(clGetDeviceIDs(nullptr, CL_DEVICE_TYPE_ALL, 1, &on.device, nullptr));
  on.context = made(clCreateContext, nullptr, 1, &on.device, nullptr, nullptr);
  on.queue = made(clCreateCommandQueue, on.context, on.device, 0);
  cl_kernel kernel = nullptr;
  for (int i = 2; i < argc; ++i) {
    const std::string stem = fs::path(argv[1]) / argv[i];
    const Launch launch = tutor::parse_records<Launch>(contents_of(stem + launch_ending)).at(0);
    if (kernel == nullptr) {
      const std::string saved = contents_of(fs::path(argv[1]) / launch.program);
      kernel = made(clCreateKernel, build(on, tutor::parse_records<Program>(saved).at(0)),
                    launch.kernel.c_str());
    }
    std::string contents = contents_of(stem + contents_ending);
    replay(on, kernel, launch, contents);
    std::ofstream(results_file, std::ios::app)
        << tutor::to_record(tutor::protocol::contents_hash(contents.data(), contents.size()));
  }
  return 0;
} catch (const std::exception& failure) {
  return common::report_failure(failure);
}
