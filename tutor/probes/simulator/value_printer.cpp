#include "tutor/probes/simulator/value_printer.hpp"

#include <algorithm>
#include <iostream>
#include <map>

#include "tutor/probes/simulator/internals.hpp"
#include "tutor/probes/simulator/llvm.hpp"

namespace tutor::simulator {
namespace {

// Where the nodes of LLVM's debug information keep these. A variable's type is its base.
constexpr unsigned name_operand = 2, base_operand = 3, members_operand = 4;

std::vector<Value> node_operands(Value node) {
  std::vector<Value> all(
      node != nullptr && LLVMIsAMDNode(node) != nullptr ? LLVMGetMDNodeNumOperands(node) : 0);
  if (!all.empty()) {
    LLVMGetMDNodeOperands(node, all.data());
  }
  return all;
}

Value node_operand(Value node, unsigned index) {
  const std::vector<Value> all = node_operands(node);
  return index < all.size() ? all[index] : nullptr;
}

std::string node_name(Value node) {
  const Value name = node_operand(node, name_operand);
  unsigned length = 0;
  const char* text = name != nullptr ? LLVMGetMDString(name, &length) : "";
  return {text, length};
}

// Through typedefs, pointers, arrays and vectors, to a number or a structure.
Value innermost_type(Value node) {
  const Value base = node_operand(node, base_operand);
  return base != nullptr ? innermost_type(base) : node;
}

// A private variable, or one of the kernel's __local arrays.
Value variable_node(const oclgrind::KernelInvocation& launch, const std::string& name) {
  const Value function = as_value(launch.getKernel()->getFunction());
  const void* context = LLVMGetTypeContext(LLVMTypeOf(function));
  if (const void* variable = variable_named(*launch.getCurrentWorkItem(), name)) {
    return LLVMMetadataAsValue(context, variable);
  }
  const Value global =
      LLVMGetNamedGlobal(LLVMGetGlobalParent(function), (name_of(function) + "." + name).c_str());
  if (global == nullptr) {
    return nullptr;
  }
  size_t count = 0;
  void* entries = LLVMGlobalCopyAllMetadata(global, &count);
  const Value expression =
      count != 0 ? LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, 0))
                 : nullptr;
  LLVMDisposeValueMetadataEntries(entries);
  return node_operand(expression, 0);
}

// Of an expression such as points[3].colour: the bits of its numbers if they are unsigned, else 0.
int unsigned_bits(const oclgrind::KernelInvocation& launch, const std::string& expression) {
  const auto name_from = [&](size_t start) {
    return expression.substr(start, expression.find_first_of(".-[", start) - start);
  };
  Value type = innermost_type(variable_node(launch, name_from(0)));
  for (size_t at = expression.find_first_of(".>"); at != std::string::npos;
       at = expression.find_first_of(".>", at + 1)) {
    for (const Value member : node_operands(node_operand(type, members_operand))) {
      type = node_name(member) == name_from(at + 1) ? innermost_type(member) : type;
    }
  }
  static const std::map<std::string, int> widths = {{"unsigned char", 8},
                                                    {"unsigned short", 16},
                                                    {"unsigned int", 32},
                                                    {"unsigned long", 64},
                                                    {"long unsigned int", 64}};
  const auto width = widths.find(node_name(type));
  return width != widths.end() ? width->second : 0;
}

std::string as_unsigned(std::string line, size_t from, int bits) {
  for (size_t at = line.find('-', from); at != std::string::npos; at = line.find('-', at + 1)) {
    char* end = nullptr;
    const std::uint64_t value = std::strtoll(&line[at], &end, 10);
    line.replace(at, end - &line[at], std::to_string(value & ~std::uint64_t{0} >> (64 - bits)));
  }
  return line;
}

}  // namespace

ValuePrinter::ValuePrinter(const oclgrind::KernelInvocation& launch)
    : launch_(launch), terminal_(std::cout.rdbuf(this)) {}

ValuePrinter::~ValuePrinter() {
  std::cout.rdbuf(terminal_);
  std::cout << line_;
}

ValuePrinter::int_type ValuePrinter::overflow(int_type letter) {
  line_ += traits_type::to_char_type(letter);
  if (letter == '\n') {
    const size_t equals = line_.find(" = ");
    if (equals != std::string::npos && line_.find_first_of(" \t") == equals) {
      const int bits = unsigned_bits(launch_, line_.substr(0, equals));
      line_ = bits != 0 ? as_unsigned(line_, equals, bits) : line_;
    }
    std::cout << std::dec << std::nouppercase;
    sync();
  }
  return letter;
}

int ValuePrinter::sync() {
  terminal_->sputn(line_.data(), static_cast<std::streamsize>(line_.size()));
  line_.clear();
  return terminal_->pubsync();
}

}  // namespace tutor::simulator
