// The command line of every program: NAME [options] [INPUT... [OUTPUT...]].
#pragma once

#include <array>
#include <string>
#include <vector>

// The build says where the kernels and samples are, so that a program runs from any folder.
#ifndef CLTUTOR_KERNEL_DIR
#define CLTUTOR_KERNEL_DIR "."
#endif
#ifndef CLTUTOR_SAMPLE_DIR
#define CLTUTOR_SAMPLE_DIR "images"
#endif

namespace common {

// A region of interest: a rectangle whose top-left corner is (x, y).
struct Roi {
  int x, y, width, height;
};

// Declare the inputs and options, call parse(), then ask for their values.
// --device, --kernel and --help are always there.
class Options {
 public:
  Options(const std::string& name, std::string summary,
          const std::string& kernel_dir = CLTUTOR_KERNEL_DIR,
          std::string sample_dir = CLTUTOR_SAMPLE_DIR);

  // `sample` is the file in images/ that stands in when no path is given.
  void add_input(const std::string& label, const std::string& sample);
  // `shape` shows what a value looks like, such as "X,Y". An empty shape makes a flag.
  void add(const std::string& name, const std::string& shape, const std::string& default_value,
           const std::string& help);
  // Replaces NAME.png.
  void set_default_output(const std::string& path) { outputs_.front() = path; }
  // For a program with several outputs, or with no input. `path` stands in when none is given.
  void add_output(const std::string& label, const std::string& path);
  void parse(int argc, char** argv);

  const std::string& input(size_t position = 0) const { return inputs_.at(position); }
  const std::string& output(size_t position = 0) const { return outputs_.at(position); }
  bool given(const std::string& name) const { return options_[position_of(name)].given; }
  const std::string& text(const std::string& name) const {
    return options_[position_of(name)].value;
  }
  // The value, which must be one of those in a shape such as "linear|nearest".
  const std::string& choice(const std::string& name) const;
  double number(const std::string& name) const;
  // As many as the shape has parts: one for "N", two for "X,Y" or "WxH".
  std::vector<int> integers(const std::string& name) const;
  // The value of --roi, which must lie inside width × height. All of it if not given.
  Roi roi(int width, int height) const;
  // The value of --size, as {width, height}. The size given here if it was left out.
  std::array<int, 2> size(int width, int height) const;
  // Ends the program as a wrong command line: "--name must be EXPECTED, not VALUE".
  [[noreturn]] void reject(const std::string& name, const std::string& expected) const;

 private:
  struct Option {
    std::string name, shape, value, help;
    bool given = false;
  };

  size_t position_of(const std::string& name) const;
  std::string paths_text() const;
  void take_paths(const std::vector<std::string>& paths);
  void print_help() const;
  [[noreturn]] void fail(const std::string& problem) const;

  std::string name_, summary_, sample_dir_, input_labels_, output_labels_;
  std::vector<std::string> inputs_, outputs_;
  std::vector<Option> options_;
};

}  // namespace common
