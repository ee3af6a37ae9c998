#include "common/options.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include "common/check.hpp"

namespace common {

Options::Options(const std::string& name, std::string summary, const std::string& kernel_dir,
                 std::string sample_dir)
    : name_(name),
      summary_(std::move(summary)),
      sample_dir_(std::move(sample_dir)),
      outputs_{name + ".png"} {
  const char* device = std::getenv("CLTUTOR_DEVICE");
  add("device", "N|cpu|gpu|PART_OF_NAME", device != nullptr ? device : "",
      "the device; without it CLTUTOR_DEVICE, or else a GPU if there is one");
  add("kernel", "FILE", kernel_dir + "/" + name + ".cl", "the kernel's source");
  add("help", "", "", "show this text");
}

void Options::add_input(const std::string& label, const std::string& sample) {
  input_labels_ += label + " ";
  inputs_.push_back(sample_dir_ + "/" + sample);
}

void Options::add_output(const std::string& label, const std::string& path) {
  if (output_labels_.empty()) {
    outputs_.clear();
  }
  output_labels_ += outputs_.empty() ? label : " " + label;
  outputs_.push_back(path);
}

void Options::add(const std::string& name, const std::string& shape,
                  const std::string& default_value, const std::string& help) {
  const std::string note = default_value.empty() ? "" : " (default: " + default_value + ")";
  options_.push_back({name, shape, default_value, help + note});
}

void Options::parse(int argc, char** argv) {
  std::vector<std::string> paths;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i] == std::string("-h") ? "--help" : argv[i];
    if (word.size() < 2 || word[0] != '-') {
      paths.push_back(word);
      continue;
    }
    if (word[1] != '-') {
      fail("there is no option " + word);
    }
    const size_t equals = word.find('=');
    Option& option = options_[position_of(word.substr(2, equals - 2))];
    option.given = true;
    if (option.shape.empty()) {
      if (equals != std::string::npos) {
        fail("--" + option.name + " takes no value");
      }
    } else if (equals != std::string::npos) {
      option.value = word.substr(equals + 1);
    } else if (++i < argc) {
      option.value = argv[i];
    } else {
      fail(word + " needs a value: " + option.shape);
    }
  }
  if (given("help")) {
    print_help();
    std::exit(0);
  }
  take_paths(paths);
}

const std::string& Options::choice(const std::string& name) const {
  const Option& option = options_[position_of(name)];
  std::istringstream choices(option.shape);
  for (std::string allowed; std::getline(choices, allowed, '|');) {
    if (allowed == option.value) {
      return option.value;
    }
  }
  reject(name, option.shape);
}

double Options::number(const std::string& name) const {
  char* end = nullptr;
  const double value = std::strtod(text(name).c_str(), &end);
  if (text(name).empty() || *end != '\0' || !std::isfinite(value)) {
    reject(name, "a number");
  }
  return value;
}

std::vector<int> Options::integers(const std::string& name) const {
  const std::string& shape = options_[position_of(name)].shape;
  const char separator = shape.find(',') != std::string::npos ? ',' : 'x';
  std::vector<int> values(1 + std::count(shape.begin(), shape.end(), separator));
  std::istringstream parts(text(name) + separator);
  for (int& value : values) {
    if (!(parts >> value) || parts.get() != separator) {
      reject(name, shape + " in whole numbers");
    }
  }
  if (parts.peek() != EOF) {
    reject(name, shape + " in whole numbers");
  }
  return values;
}

Roi Options::roi(int width, int height) const {
  if (!given("roi")) {
    return {0, 0, width, height};
  }
  const std::vector<int> parts = integers("roi");
  const Roi roi = {parts[0], parts[1], parts[2], parts[3]};
  if (roi.x < 0 || roi.y < 0 || roi.width < 1 || roi.height < 1 || roi.width > width - roi.x ||
      roi.height > height - roi.y) {
    reject("roi", "a rectangle inside the input's " + std::to_string(width) + "x" +
                      std::to_string(height));
  }
  return roi;
}

std::array<int, 2> Options::size(int width, int height) const {
  const std::vector<int> sides = given("size") ? integers("size") : std::vector{width, height};
  if (sides[0] < 1 || sides[1] < 1) {
    reject("size", "at least 1x1");
  }
  return {sides[0], sides[1]};
}

void Options::reject(const std::string& name, const std::string& expected) const {
  fail("--" + name + " must be " + expected + ", not \"" + text(name) + "\"");
}

size_t Options::position_of(const std::string& name) const {
  for (size_t i = 0; i < options_.size(); ++i) {
    if (options_[i].name == name) {
      return i;
    }
  }
  fail("there is no option --" + name);
}

// Such as "A B [OUT]". Empty if the program takes none.
std::string Options::paths_text() const {
  if (output_labels_.empty()) {
    return inputs_.empty() ? "" : input_labels_ + "[OUT]";
  }
  return inputs_.empty() ? output_labels_ : input_labels_ + "[" + output_labels_ + "]";
}

void Options::take_paths(const std::vector<std::string>& paths) {
  if (paths.empty()) {
    return;
  }
  if (paths_text().empty()) {
    fail("it takes no paths, as it calls neither add_input nor add_output");
  }
  if (paths.size() != inputs_.size() && paths.size() != inputs_.size() + outputs_.size()) {
    fail("expected the paths " + paths_text() + ", but got " + std::to_string(paths.size()));
  }
  if (std::count(paths.begin(), paths.end(), "") > 0) {
    fail("a path is empty");  // Most likely an unset shell variable.
  }
  for (size_t i = 0; i < paths.size(); ++i) {
    (i < inputs_.size() ? inputs_[i] : outputs_[i - inputs_.size()]) = paths[i];
  }
}

void Options::print_help() const {
  const std::string paths = paths_text().empty() ? "" : " [" + paths_text() + "]";
  std::printf("%s\n\nusage: %s [options]%s\n\n", summary_.c_str(), name_.c_str(), paths.c_str());
  for (const Option& option : options_) {
    std::printf("  --%s %s\n      %s\n", option.name.c_str(), option.shape.c_str(),
                option.help.c_str());
  }
  std::string written;
  for (const std::string& path : outputs_) {
    written += (written.empty() ? "" : " and ") + path;
  }
  if (!paths.empty()) {
    std::printf("\n%sWithout %s it %s%s.\n",
                inputs_.empty() ? "" : "Without paths it runs on a sample. ",
                output_labels_.empty() ? "OUT" : output_labels_.c_str(),
                written.empty() ? "prints the result" : "writes ", written.c_str());
  }
}

void Options::fail(const std::string& problem) const {
  throw UsageError(name_ + ": " + problem + ". See " + name_ + " --help.");
}

}  // namespace common
