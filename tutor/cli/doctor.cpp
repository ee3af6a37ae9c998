#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "tutor/analysis/build/build_errors.hpp"
#include "tutor/base/text.hpp"
#include "tutor/cli/commands.hpp"
#include "tutor/report/terminal.hpp"
#include "tutor/running/compiler.hpp"
#include "tutor/running/installation.hpp"
#include "tutor/running/probe.hpp"
#include "tutor/running/simulator_state.hpp"

namespace tutor {
namespace {

void report(Colour colour, const std::string& subject, const std::string& advice = "") {
  const char* mark = colour == Colour::green ? "ok     "
                     : colour == Colour::red ? "problem"
                                             : "note   ";
  print(cat(paint(colour, mark), "  ", subject, "\n",
            advice.empty() ? "" : paragraph(advice, "         ")));
}

bool can_load(const std::string& library) {
  return dlopen(library.c_str(), RTLD_LAZY) != nullptr;
}

// The library that passes a program's calls on to the drivers.
fs::path loader_path() {
  Dl_info loader = {};
  return dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &loader) != 0 ? loader.dli_fname : "";
}

void examine_loader() {
  const fs::path loader = loader_path();
  const std::string chosen = variable("OCL_ICD_VENDORS");
  if (contains(loader.string(), "cuda")) {
    report(Colour::yellow, "The OpenCL loader is the CUDA toolkit's: " + loader.string(),
           "It may ignore OCL_ICD_VENDORS, so look which device is used. For the system's loader, "
           "put /usr/lib/x86_64-linux-gnu first in LD_LIBRARY_PATH.");
  } else if (!chosen.empty()) {
    report(Colour::yellow, "OCL_ICD_VENDORS is set",
           cat("Only the drivers registered in ", chosen, " are used."));
  }
}

// Each driver registers itself in a file that holds the name of its library.
void examine_registrations() {
  std::error_code absent;
  fs::path folder = variable("OCL_ICD_VENDORS");
  if (folder.empty()) {
    // Conda's loader has a folder of its own.
    folder = loader_path().parent_path().parent_path() / "etc/OpenCL/vendors";
    folder = fs::exists(folder, absent) ? folder : "/etc/OpenCL/vendors";
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const std::string library = trim(read_untrusted(entry.path(), 4096).value_or(""));
    if (entry.path().extension() == ".icd" && !library.empty() && !can_load(library)) {
      report(Colour::yellow, entry.path().string() + " names a driver that cannot be loaded",
             cat(dlerror(), ". Install that driver again, or delete the file."));
    }
  }
}

void examine_missing_gpu() {
  if (contains(read_untrusted("/proc/sys/kernel/osrelease", 256).value_or(""), "microsoft")) {
    report(Colour::yellow, "No GPU is visible under WSL",
           "NVIDIA and AMD offer no OpenCL there. The whole course runs on the CPU.");
  } else if (can_load("libnvidia-opencl.so.1")) {
    report(Colour::yellow, "NVIDIA's OpenCL driver is installed, but shows no GPU",
           "If nvidia-smi sees one, register the driver: echo libnvidia-opencl.so.1 | sudo tee "
           "/etc/OpenCL/vendors/nvidia.icd");
  }
}

// PoCL keeps compiled kernels there. If it cannot, it offers no device, or one that builds nothing.
bool examine_kernel_cache() {
  fs::path folder = !variable("POCL_CACHE_DIR").empty() ? fs::path(variable("POCL_CACHE_DIR"))
                    : !variable("XDG_CACHE_HOME").empty()
                        ? fs::path(variable("XDG_CACHE_HOME")) / "pocl" / "kcache"
                        : fs::path(variable("HOME")) / ".cache" / "pocl" / "kcache";
  const std::string wanted = folder;
  while (access(folder.c_str(), F_OK) != 0 && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  if (access(folder.c_str(), W_OK) != 0 || !fs::is_directory(folder)) {
    report(Colour::red, "PoCL cannot write its cache in " + wanted,
           "Name a folder that you can write: export POCL_CACHE_DIR=/tmp/pocl-$USER");
    return false;
  }
  return true;
}

// A command that runs one of the course's scripts from any folder.
std::string script_command(const std::string& name) {
  return cat("bash ", installation().course_root / "scripts" / name);
}

// A driver says what went wrong only in its build log.
std::string advice_for_driver(const std::string& log) {
  if (contains(log, "unknown target CPU 'generic'")) {
    return cat(
        "This processor is newer than PoCL's compiler, as many are on Ubuntu 22.04. To give "
        "PoCL a name for it: sudo ",
        script_command("pocl_cpu.sh"),
        "\nWithout root, use the conda environment in docs/setup.md.");
  }
  if (contains(log, "cannot find") || contains(log, "link")) {
    return "It cannot link a kernel. Install the C library's development files and a linker: "
           "libc6-dev and binutils.";
  }
  return "It cannot run a kernel. Install its driver again, or choose another with --device or "
         "CLTUTOR_DEVICE.";
}

bool examine_device(const Device& device, bool is_chosen) {
  const TemporaryFolder cache;  // An empty one, so that the driver has to compile and link.
  const DeviceTrial trial = try_device(device, {{"POCL_CACHE_DIR", cache.path()}});
  const std::string subject =
      cat("device ", device.position, ": ", device.name, " (", device.is_gpu ? "GPU" : "CPU", ", ",
          device.platform, " ", device.version, device.has_images ? "" : ", no images", ")",
          is_chosen ? " <- used" : "");
  if (trial.result == DeviceTrial::Result::works) {
    report(Colour::green, subject);
    return true;
  }
  if (trial.result == DeviceTrial::Result::cuts_loops_short) {
    report(Colour::yellow, subject,
           cat("Its driver cuts a work-item's loops short after ", llvmpipes_longest_loop,
               " rounds, which breaks the CPU kernels of several _fast exercises. See "
               "docs/portability.md."));
    return true;
  }
  report(Colour::red, subject, advice_for_driver(trial.log));
  print(excerpt(printable(trial.log)) + "\n");
  return false;
}

bool examine_devices(const std::string& wanted) {
  const std::vector<Device> devices = list_devices();
  bool usable = false;
  if (!devices.empty()) {
    const Device chosen = choose_device(wanted);
    for (const Device& device : devices) {
      const bool is_chosen = device.position == chosen.position;
      usable = (examine_device(device, is_chosen) && is_chosen) || usable;
    }
    if (chosen.platform == "Portable Computing Language") {
      usable = examine_kernel_cache() && usable;
    }
  } else {
    report(Colour::red, "No OpenCL device was found",
           examine_kernel_cache()
               ? "The loader needs a driver. PoCL is one that runs on any CPU: ./cltutor setup "
                 "installs it (pocl-opencl-icd). Without root, see docs/setup.md."
               : "");
  }
  if (std::none_of(devices.begin(), devices.end(),
                   [](const Device& device) { return device.is_gpu; })) {
    examine_missing_gpu();
  }
  return usable;
}

// As a check does it: against common/ and its libraries, in a temporary folder.
bool examine_compiler() {
  const std::string subject = "C++ compiler: " + installation().compiler;
  if (!run_process({{installation().compiler, "--version"}}).succeeded()) {
    report(Colour::red, subject, "It cannot be started. Install g++.");
    return false;
  }
  const TemporaryFolder folder;
  const fs::path source = folder.path() / "empty.cpp";
  write_bytes(source, "#include \"common/opencl.hpp\"\nint main() {}\n");
  const Compiled compiled =
      compile_to_run(source, folder.path(), folder.path(), false, folder.path());
  if (compiled.executable.empty()) {
    report(Colour::red, subject,
           "It cannot build an OpenCL program. It needs binutils, libc6-dev, ocl-icd-opencl-dev "
           "and libpng-dev.");
    print(excerpt(printable(compiled.compiler.err)) + "\n");
    return false;
  }
  if (access(compiled.executable.c_str(), X_OK) != 0) {
    report(Colour::red, "Programs may not run from " + folder.path().parent_path().string(),
           "Name another temporary folder: mkdir -p ~/tmp && export TMPDIR=~/tmp");
    return false;
  }
  report(Colour::green, subject);
  return true;
}

void examine_extra(bool present, const std::string& name, const std::string& without) {
  report(present ? Colour::green : Colour::yellow, present ? name : name + " is missing",
         present ? "" : without);
}

// The course can do without the simulator, but not with one that is broken.
bool examine_simulator() {
  const Settings settings;
  if (settings.oclgrind.empty()) {
    examine_extra(
        false, "Oclgrind",
        "Kernels' memory accesses and races go unchecked. Install oclgrind. On Debian 13, "
        "which has none, or on Debian without root: " +
            script_command("oclgrind.sh"));
    return true;
  }
  const SimulatorState& state = simulator_state(settings);
  const std::string name = trim("Oclgrind " + state.version);
  const std::string plugin = "the tutor's plugin for Oclgrind";
  if (!state.works) {
    report(Colour::red, name, state.fault.value_or(""));
    return false;
  }
  const std::optional<std::string> differs = why_counts_differ(settings);
  report(differs ? Colour::yellow : Colour::green, name + " finds a planted fault",
         differs ? *differs + " So counts fail nobody here." : "");
  if (state.fault) {
    report(Colour::red, plugin, *state.fault);
    return false;
  }
  examine_extra(state.has_plugin, plugin, missing_for_model(settings).value_or(""));
  return true;
}

}  // namespace

int run_doctor(const std::string& device) {
  // First, as PoCL too needs a linker and a folder that it can run code from.
  const bool has_compiler = examine_compiler();
  examine_loader();
  const bool has_device = examine_devices(device);
  // Only now: loading two drivers in another order than the loader's can crash their LLVMs.
  examine_registrations();

  const Installation& here = installation();
  examine_extra(!here.recorder_flags.empty(), "the call recorder",
                "It needs 64-bit Linux. Leaks and unfinished reads go unchecked.");
  examine_extra(!find_program("addr2line").empty(), "addr2line",
                "Findings in the host program will have no line. Install binutils.");
  const bool has_sound_simulator = examine_simulator();
  examine_extra(!here.opencv_flags.empty(), "OpenCV",
                "Only opencv_interop needs it: ./cltutor setup");
  examine_extra(!find_program("bwrap").empty(), "bubblewrap",
                "Only instructors need it, to grade. Install bubblewrap.");

  const bool ready = has_device && has_compiler && has_sound_simulator;
  print(ready ? "\nThis machine is ready for the course.\n"
              : "\nThis machine is not ready: fix the problems above.\n");
  return ready ? 0 : 1;
}

}  // namespace tutor
