// What the tests of common/ share: a scratch folder, and checks on failures and on floats.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "common/io/array.hpp"
#include "tests/failure.hpp"

namespace fs = std::filesystem;

// Runs each test in an empty folder of its own, with a space and an accent in its name.
class InScratchFolder : public testing::Test {
 protected:
  InScratchFolder() {
    fs::create_directory(folder_);
    fs::current_path(folder_);
  }
  ~InScratchFolder() override {
    fs::current_path(start_);
    fs::remove_all(folder_);
  }

 private:
  fs::path start_ = fs::current_path();
  fs::path folder_ =
      fs::temp_directory_path() / ("cltutor café " + std::to_string(std::random_device()()));
};

inline std::string save(const std::string& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

inline std::string contents(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline testing::AssertionResult contains(const std::string& text, const std::string& part) {
  return testing::AssertionResult(text.find(part) != std::string::npos)
         << "looked for \"" << part << "\" in \"" << text << '"';
}

#define EXPECT_FAILS(statement, part) EXPECT_TRUE(contains(failure_of([&] { statement; }), part))

inline common::Array array_of(const std::vector<size_t>& shape, const std::vector<float>& values) {
  common::Array array(shape);
  array.values = values;
  return array;
}

// Unlike ==, this tells -0 from 0 and takes one NaN for another.
inline testing::AssertionResult same(const common::Array& actual, const common::Array& expected) {
  if (actual.shape != expected.shape || actual.values.size() != expected.values.size()) {
    return testing::AssertionFailure() << "the shape is " << testing::PrintToString(actual.shape);
  }
  for (size_t i = 0; i < actual.values.size(); ++i) {
    const float a = actual.values[i];
    const float b = expected.values[i];
    if (std::isnan(a) ? !std::isnan(b) : a != b || std::signbit(a) != std::signbit(b)) {
      return testing::AssertionFailure() << "value " << i << " is " << a << ", not " << b;
    }
  }
  return testing::AssertionSuccess();
}
