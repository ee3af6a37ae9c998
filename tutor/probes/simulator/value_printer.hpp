// Oclgrind's debugger prints every integer as signed, and stays in hexadecimal after a pointer.
#pragma once

#include <streambuf>
#include <string>

#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {

// While it lives, it stands between std::cout and the terminal, and corrects both.
class ValuePrinter : private std::streambuf {
 public:
  explicit ValuePrinter(const oclgrind::KernelInvocation& launch);
  ~ValuePrinter() override;
  ValuePrinter(const ValuePrinter&) = delete;
  ValuePrinter& operator=(const ValuePrinter&) = delete;

 private:
  int_type overflow(int_type letter) override;
  int sync() override;

  const oclgrind::KernelInvocation& launch_;
  std::streambuf* terminal_;
  std::string line_;
};

}  // namespace tutor::simulator
