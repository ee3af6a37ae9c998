#include "tutor/probes/simulator/corrections.hpp"

#include <algorithm>

#include "tutor/probes/simulator/llvm.hpp"
#include "tutor/probes/simulator/oclgrind.hpp"

namespace tutor::simulator {
namespace {

using oclgrind::TypedValue;
__extension__ using Wide = __int128;  // Holds every long and every ulong.

// One element of each argument, and the range of the result's type.
struct Elements {
  Wide a, b, c;
  int bits;
  Wide lowest, highest;

  Wide saturated(Wide value) const { return std::clamp(value, lowest, highest); }
};

struct IntegerFunction {
  Wide (*compute)(const Elements&);
  bool is_signed;
};

// A scalar argument stands for a vector of equal elements.
void apply(const IntegerFunction& function, const oclgrind::WorkItem* item, Value call,
           TypedValue& result) {
  const int arguments = LLVMGetNumOperands(call) - 1;
  const int bits = 8 * result.size;
  const Wide lowest = function.is_signed ? -(Wide{1} << (bits - 1)) : 0;
  for (unsigned i = 0; i < result.num; ++i) {
    const auto element = [&](int argument) -> Wide {
      if (argument >= arguments) {
        return 0;
      }
      const TypedValue value = item->getOperand(LLVMGetOperand(call, argument));
      const unsigned index = value.num == 1 ? 0 : i;
      return function.is_signed ? Wide{value.getSInt(index)} : Wide{value.getUInt(index)};
    };
    const Wide highest = lowest + (Wide{1} << bits) - 1;
    result.setUInt(function.compute({element(0), element(1), element(2), bits, lowest, highest}),
                   i);
  }
}

void run_intrinsic(oclgrind::WorkItem* item, const llvm::CallInst* call, const std::string&,
                   const std::string&, TypedValue& result, void* function) {
  apply(*static_cast<IntegerFunction*>(function), item, as_value(call), result);
}

void do_nothing(oclgrind::WorkItem*, const llvm::CallInst*, const std::string&, const std::string&,
                TypedValue&, void*) {}

struct Bound {
  const char* name;
  Wide (*compute)(const Elements&);
  oclgrind::BuiltinFunction original;  // It is right for floats.
};

void run_bound(oclgrind::WorkItem* item, const llvm::CallInst* call, const std::string& name,
               const std::string& overload, TypedValue& result, void* data) {
  const Bound& bound = *static_cast<Bound*>(data);
  if (result.num == 1 || element_kind(as_value(call)) != TypeKind::integer) {
    bound.original.func(item, call, name, overload, result, bound.original.op);
    return;
  }
  const char type = overload[overload.find('_') + 1];  // Dv4_i is an int4.
  apply({bound.compute, std::strchr("acsil", type) != nullptr}, item, as_value(call), result);
}

Wide sum(const Elements& x) {
  return x.saturated(x.a + x.b);
}

Wide difference(const Elements& x) {
  return x.saturated(x.a - x.b);
}

Wide funnel_right(const Elements& x, int shift) {
  __extension__ using Joined = unsigned __int128;
  return (static_cast<Joined>(x.a) << x.bits | static_cast<Joined>(x.b)) >> shift;
}

void install() {
  static Bound bounds[] = {
      {"min", [](const Elements& x) { return std::min(x.a, x.b); }},
      {"max", [](const Elements& x) { return std::max(x.a, x.b); }},
      {"clamp", [](const Elements& x) { return std::min(std::max(x.a, x.b), x.c); }}};
  for (Bound& bound : bounds) {
    bound.original = oclgrind::workItemBuiltins.at(bound.name);
    oclgrind::workItemBuiltins[bound.name] = {run_bound, &bound};
  }

  static std::pair<const char*, IntegerFunction> intrinsics[] = {
      {"llvm.abs.", {[](const Elements& x) { return x.a < 0 ? -x.a : x.a; }, true}},
      {"llvm.sadd.sat.", {sum, true}},
      {"llvm.uadd.sat.", {sum, false}},
      {"llvm.ssub.sat.", {difference, true}},
      {"llvm.usub.sat.", {difference, false}},
      {"llvm.fshl.", {[](const Elements& x) { return funnel_right(x, x.bits - x.c % x.bits); }}},
      {"llvm.fshr.", {[](const Elements& x) { return funnel_right(x, x.c % x.bits); }}},
      {"llvm.ctpop.", {[](const Elements& x) -> Wide { return __builtin_popcountll(x.a); }}}};
  for (auto& [prefix, function] : intrinsics) {
    oclgrind::workItemPrefixBuiltins.push_back({prefix, {run_intrinsic, &function}});
  }
  for (const char* hint : {"llvm.assume", "llvm.experimental.noalias.scope.decl", "llvm.dbg."}) {
    oclgrind::workItemPrefixBuiltins.push_back({hint, {do_nothing, nullptr}});
  }
}

}  // namespace

void correct_builtins() {
  [[maybe_unused]] static const bool installed = (install(), true);
}

void restrain_optimiser() {
  const char* const words[] = {"", "-simplifycfg-sink-common=false", "-replexitval=never"};
  [[maybe_unused]] static const bool told =
      (LLVMParseCommandLineOptions(std::size(words), words, ""), true);
}

void NarrowIntegers::instructionExecuted(const oclgrind::WorkItem*,
                                         const llvm::Instruction* instruction,
                                         const TypedValue& result) {
  if (result.size == 1 && result.num == 1) {
    const Type type = LLVMTypeOf(as_value(instruction));
    if (LLVMGetTypeKind(type) == TypeKind::integer) {
      *result.data &= (1U << LLVMGetIntTypeWidth(type)) - 1;
    }
  }
}

}  // namespace tutor::simulator
