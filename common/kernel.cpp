#include "common/kernel.hpp"

#include <sstream>

#include "common/check.hpp"
#include "common/device.hpp"
#include "common/io/file.hpp"

namespace common {

std::string load_kernel(const std::string& path, cl_device_id device) {
  const std::string gap = "TODO(\"";
  std::string source = read_text(path);
  if (source.find_first_not_of(" \t\n") == std::string::npos) {
    refuse(path, "the file is empty");
  }
  std::istringstream lines(source);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.rfind(gap, 0) == 0) {
      const std::string task = line.substr(gap.size(), line.find('"', gap.size()) - gap.size());
      if (device == nullptr || task.rfind(is_gpu(device) ? "CPU:" : "GPU:", 0) != 0) {
        stop_at_todo(path, number, task);
      }
    }
  }
  return source;
}

std::string build_log(cl_program program, cl_device_id device) {
  size_t size = 0;
  CL_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size));
  std::string log(size, '\0');
  CL_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr));
  return log.substr(0, log.find('\0'));
}

}  // namespace common
