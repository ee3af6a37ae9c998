// One function for each command. main.cpp fills in the options; each returns the exit code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tutor/running/settings.hpp"

namespace tutor {

// What every command that runs programs takes.
struct MachineOptions {
  std::string device;
  std::uint64_t seed = Settings().seed;
  int timeout_seconds = Settings().timeout_seconds;

  Settings settings() const;
};

struct CheckOptions {
  MachineOptions machine;
  std::vector<std::string> names;
  bool solutions = false;
  std::string from;
  bool json = false;
};
int run_check(const CheckOptions& options);

struct BenchOptions {
  MachineOptions machine;
  std::vector<std::string> names;
  bool solutions = false;
  bool json = false;
};
int run_bench(const BenchOptions& options);

struct RunOptions {
  std::string device;
  bool solutions = false;
  std::string name;
  std::vector<std::string> arguments;
};
int run_program(const RunOptions& options);

struct DemoOptions {
  MachineOptions machine;
  std::vector<std::string> names;
  std::string out = "gallery.html";
};
int run_demo(const DemoOptions& options);

// An empty name means the first exercise that is not yet passed.
int run_watch(const std::string& name, const MachineOptions& machine);
int run_hint(const std::string& name);
int run_list();
int run_reset(const std::string& name);

int run_doctor(const std::string& device);
// For doctor, which runs it as a child so that a driver's crash is a result. It prints how far a
// kernel gets that counts to probe_rounds.
constexpr int probe_rounds = 100000;
int run_probe(const std::string& device);

}  // namespace tutor
