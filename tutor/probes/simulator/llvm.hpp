// The few functions of LLVM's C interface that the plugin calls, in the LLVM that Oclgrind has
// loaded. The interface is stable, and its references are pointers to the C++ objects.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tutor/probes/simulator/oclgrind.hpp"

namespace llvm {
class BasicBlock;
}

namespace tutor::simulator {

using Value = const llvm::Value*;
using Block = const llvm::BasicBlock*;
using Type = const llvm::Type*;

// LLVMOpcode. The arithmetic and the conversions are ranges.
enum class Opcode : int {
  ret = 1,
  branch = 2,
  choose = 3,
  add = 8,
  subtract = 10,
  multiply = 12,
  float_divide = 16,
  shift_left = 20,
  bit_xor = 25,
  allocate = 26,
  load = 27,
  store = 28,
  element_pointer = 29,
  trunc = 30,
  sign_extend = 32,
  float_to_unsigned = 33,
  float_to_signed = 34,
  bit_cast = 41,
  phi = 44,
  call = 45,
  insert_element = 51,
  shuffle = 52
};

// LLVMTypeKind.
enum class TypeKind : int {
  half = 1,
  single = 2,
  twice = 3,
  integer = 8,
  structure = 10,
  pointer = 12,
  vector = 13
};

extern "C" {
void LLVMParseCommandLineOptions(int count, const char* const* words, const char* overview);
char* LLVMPrintValueToString(Value value);
void LLVMDisposeMessage(char* text);
Value LLVMGetGlobalParent(Value global);
Value LLVMGetFirstGlobal(Value module);
Value LLVMGetNextGlobal(Value global);
const char* LLVMGetValueName2(Value value, size_t* length);
int LLVMIsDeclaration(Value global);
unsigned LLVMCountParams(Value function);
Value LLVMGetParam(Value function, unsigned index);
Block LLVMGetFirstBasicBlock(Value function);
Block LLVMGetNextBasicBlock(Block block);
Value LLVMGetBasicBlockParent(Block block);
Value LLVMGetBasicBlockTerminator(Block block);
unsigned LLVMGetNumSuccessors(Value terminator);
Block LLVMGetSuccessor(Value terminator, unsigned index);
Value LLVMGetFirstInstruction(Block block);
Value LLVMGetNextInstruction(Value instruction);
Block LLVMGetInstructionParent(Value instruction);
Opcode LLVMGetInstructionOpcode(Value value);  // 0 if it is no instruction.
int LLVMGetNumOperands(Value value);
Value LLVMGetOperand(Value value, unsigned index);
const void* LLVMGetFirstUse(Value value);
const void* LLVMGetNextUse(const void* use);
Value LLVMGetUser(const void* use);
Value LLVMIsAInstruction(Value value);
Value LLVMIsAConstantInt(Value value);
Value LLVMIsAFunction(Value value);
int LLVMIsConstant(Value value);
unsigned long long LLVMConstIntGetZExtValue(Value constant);
Value LLVMGetCalledValue(Value call);
unsigned LLVMGetAlignment(Value value);
int LLVMGetVolatile(Value access);
unsigned LLVMGetEnumAttributeKindForName(const char* name, size_t length);
const void* LLVMGetCallSiteEnumAttribute(Value call, unsigned index, unsigned kind);
std::uint64_t LLVMGetEnumAttributeValue(const void* attribute);
unsigned LLVMGetDebugLocLine(Value value);
unsigned LLVMGetDebugLocColumn(Value value);
const char* LLVMGetDebugLocFilename(Value value, unsigned* length);
Type LLVMTypeOf(Value value);
TypeKind LLVMGetTypeKind(Type type);
Type LLVMGetElementType(Type type);
Type LLVMStructGetTypeAtIndex(Type type, unsigned index);
unsigned LLVMGetIntTypeWidth(Type type);
unsigned LLVMGetPointerAddressSpace(Type type);
const void* LLVMGetTypeContext(Type type);
Value LLVMMetadataAsValue(const void* context, const void* metadata);
Value LLVMIsAMDNode(Value value);
unsigned LLVMGetMDNodeNumOperands(Value node);
void LLVMGetMDNodeOperands(Value node, Value* operands);
const char* LLVMGetMDString(Value value, unsigned* length);
Value LLVMGetNamedGlobal(Value module, const char* name);
void* LLVMGlobalCopyAllMetadata(Value global, size_t* count);
const void* LLVMValueMetadataEntriesGetMetadata(void* entries, unsigned index);
void LLVMDisposeValueMetadataEntries(void* entries);
Type LLVMGetAllocatedType(Value allocation);
// Since LLVM 14. Before it, a pointer's own type says what it points to.
__attribute__((weak)) Type LLVMGetGEPSourceElementType(Value element_pointer);
}

// An instruction, a call or a function, each of which begins with its llvm::Value.
inline Value as_value(const void* object) {
  return static_cast<Value>(object);
}

inline Opcode opcode(Value value) {
  return LLVMGetInstructionOpcode(value);
}

inline bool is_arithmetic(Value value) {
  return opcode(value) >= Opcode::add && opcode(value) <= Opcode::bit_xor;
}

inline std::string name_of(Value value) {
  size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

// The name as the source has it: "vload4" for _Z6vload4mPU3AS1Kf. Empty if it is no call.
inline std::string called_name(Value value) {
  if (opcode(value) != Opcode::call) {
    return "";
  }
  std::string name = name_of(LLVMGetCalledValue(value));
  if (name.rfind("_Z", 0) != 0) {
    return name;
  }
  char* end = nullptr;
  const size_t length = std::strtoul(name.c_str() + 2, &end, 10);
  return std::string(end).substr(0, length);
}

// The function of the program's own that an instruction calls, or null.
inline Value called_helper(Value value) {
  const Value function =
      opcode(value) == Opcode::call ? LLVMIsAFunction(LLVMGetCalledValue(value)) : nullptr;
  return function != nullptr && LLVMIsDeclaration(function) == 0 ? function : nullptr;
}

inline std::vector<Value> operands(Value value) {
  std::vector<Value> all(LLVMGetNumOperands(value));
  for (unsigned i = 0; i < all.size(); ++i) {
    all[i] = LLVMGetOperand(value, i);
  }
  return all;
}

inline std::vector<Value> users(Value value) {
  std::vector<Value> all;
  for (const void* use = LLVMGetFirstUse(value); use != nullptr; use = LLVMGetNextUse(use)) {
    all.push_back(LLVMGetUser(use));
  }
  return all;
}

inline std::vector<Value> instructions(Block block) {
  std::vector<Value> all;
  for (Value at = LLVMGetFirstInstruction(block); at != nullptr; at = LLVMGetNextInstruction(at)) {
    all.push_back(at);
  }
  return all;
}

// Of the value, or of its elements if it is a vector.
inline TypeKind element_kind(Value value) {
  const Type type = LLVMTypeOf(value);
  const TypeKind kind = LLVMGetTypeKind(type);
  return kind == TypeKind::vector ? LLVMGetTypeKind(LLVMGetElementType(type)) : kind;
}

inline bool points_into(Value value, oclgrind::AddressSpace space) {
  const Type type = LLVMTypeOf(value);
  return LLVMGetTypeKind(type) == TypeKind::pointer && LLVMGetPointerAddressSpace(type) == space;
}

struct SourceLine {
  std::string file;
  int line = 0;  // 0 if the compiler has lost it.
};

// Of an instruction or a function. An inlined instruction keeps its helper's line.
inline SourceLine source_line(Value value) {
  unsigned length = 0;
  const char* file = LLVMGetDebugLocFilename(value, &length);
  return {length == 0 ? "" : std::string(file, length),
          static_cast<int>(LLVMGetDebugLocLine(value))};
}

}  // namespace tutor::simulator
