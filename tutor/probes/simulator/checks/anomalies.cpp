#include "tutor/probes/simulator/checks/anomalies.hpp"

#include <cmath>
#include <sstream>

namespace tutor::simulator {
namespace {

template <class... Parts>
std::string words(const Parts&... parts) {
  std::ostringstream text;
  text.precision(10);
  (text << ... << parts);
  return text.str();
}

// LLVM's integers have no sign, so a number fits if it does either way. Bytes are pixels.
bool fits(double number, unsigned bytes) {
  const double range = std::ldexp(1, 8 * static_cast<int>(bytes));
  return number < range && number > (bytes == 1 ? 0 : -range / 2) - 1;
}

std::string arithmetic_overflow(Opcode code, const TypedValue& a, const TypedValue& b, unsigned i) {
  const auto compute = [code](double x, double y) {
    return code == Opcode::add ? x + y : code == Opcode::subtract ? x - y : x * y;
  };
  const double unsigned_a = a.getUInt(i);
  const double unsigned_b = b.getUInt(i);
  const double x = a.size == 1 ? unsigned_a : a.getSInt(i);
  const double y = a.size == 1 ? unsigned_b : b.getSInt(i);
  if (fits(compute(x, y), a.size) || fits(compute(unsigned_a, unsigned_b), a.size)) {
    return "";
  }
  return words(x, operator_text(code), y);
}

// Whoever shifts or masks a value before narrowing it means to lose the rest.
bool is_bitwise(Value value) {
  return opcode(value) >= Opcode::shift_left && opcode(value) <= Opcode::bit_xor;
}

bool converts_without_saturating(Value instruction) {
  const std::string name = called_name(instruction);
  return opcode(instruction) == Opcode::trunc || opcode(instruction) == Opcode::float_to_unsigned ||
         opcode(instruction) == Opcode::float_to_signed ||
         (name.rfind("convert_", 0) == 0 && name.find("_sat") == std::string::npos);
}

}  // namespace

std::string overflow_in(const WorkItem* item, Value instruction, const TypedValue& result) {
  if (result.size == 0 || result.size > 4 || element_kind(instruction) != TypeKind::integer) {
    return "";
  }
  const Opcode code = opcode(instruction);
  const bool computes = code == Opcode::add || code == Opcode::subtract || code == Opcode::multiply;
  if (!computes && !converts_without_saturating(instruction)) {
    return "";
  }
  const Value first = LLVMGetOperand(instruction, 0);
  const TypedValue a = item->getOperand(first);
  const bool is_real = element_kind(first) != TypeKind::integer;
  for (unsigned i = 0; i < result.num; ++i) {
    std::string what;
    if (computes) {
      what = arithmetic_overflow(code, a, item->getOperand(LLVMGetOperand(instruction, 1)), i);
    } else if (is_real || (a.size > result.size && !is_bitwise(first))) {
      const double number = is_real ? a.getFloat(i) : a.getSInt(i);
      what = fits(number, result.size) ? "" : words(number);
    }
    if (!what.empty()) {
      return words(what, " does not fit into ", 8 * result.size, " bits");
    }
  }
  return "";
}

std::string new_nan_in(const WorkItem* item, Value instruction, const TypedValue& result) {
  const std::string name = called_name(instruction);
  const bool computes =
      is_arithmetic(instruction) || (!name.empty() && name.rfind("vload", 0) != 0);
  if (!computes || result.size != sizeof(float) || element_kind(instruction) != TypeKind::single) {
    return "";
  }
  for (unsigned i = 0; i < result.num; ++i) {
    bool is_new = !std::isfinite(result.getFloat(i));
    std::string arguments;
    for (const Value operand : is_new ? operands(instruction) : std::vector<Value>()) {
      if (element_kind(operand) == TypeKind::single) {
        const TypedValue value = item->getOperand(operand);
        const double number = value.getFloat(i < value.num ? i : 0);
        is_new = is_new && std::isfinite(number);
        arguments += words(arguments.empty() ? "" : " and ", static_cast<float>(number));
      }
    }
    if (is_new && !arguments.empty()) {
      return words(name.empty() || name.rfind("llvm.", 0) == 0 ? "arithmetic" : name, " on ",
                   arguments, " gives ", std::isnan(result.getFloat(i)) ? "NaN" : "infinity");
    }
  }
  return "";
}

}  // namespace tutor::simulator
