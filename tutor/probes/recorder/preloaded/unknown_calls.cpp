// The functions that bring in objects or commands which the recorder does not follow. A call of one
// goes on record, so that nobody is blamed for a handle that came from it.
#include <cstdint>

#include "tutor/probes/recorder/arguments.hpp"

namespace tutor::recorder {
namespace {

// Each takes at most ten integers or pointers, and ignores any more that it is given.
using Word = std::uintptr_t;
using AnyFunction = Word (*)(void*, Word, Word, Word, Word, Word, Word, Word, Word, Word);

AnyFunction note_unknown(const std::string& name, void* subject) {
  if (!is_in_driver()) {
    Call(protocol::unknown_call)
        .note(field::name, name)
        .note(field::status, std::uint64_t{CL_SUCCESS})
        .save();
  }
  if (name == "clSetKernelArgSVMPointer") {
    forget_arguments(static_cast<cl_kernel>(subject));
  }
  return reinterpret_cast<AnyFunction>(dlsym(RTLD_NEXT, name.c_str()));
}

}  // namespace

#define PASS_ON(name)                                                                          \
  Word own_##name(void*, Word, Word, Word, Word, Word, Word, Word, Word, Word) __asm__(#name); \
  Word own_##name(void* a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i,     \
                  Word j) {                                                                    \
    return note_unknown(#name, a)(a, b, c, d, e, f, g, h, i, j);                               \
  }

PASS_ON(clSVMAlloc)
PASS_ON(clSetKernelArgSVMPointer)
PASS_ON(clCreatePipe)
PASS_ON(clEnqueueNativeKernel)
PASS_ON(clCreateProgramWithBuiltInKernels)
PASS_ON(clCreateFromGLBuffer)
PASS_ON(clCreateFromGLRenderbuffer)
PASS_ON(clCreateFromGLTexture)
PASS_ON(clCreateFromGLTexture2D)
PASS_ON(clCreateFromGLTexture3D)
PASS_ON(clCreateFromEGLImageKHR)
PASS_ON(clGetExtensionFunctionAddress)
PASS_ON(clGetExtensionFunctionAddressForPlatform)

}  // namespace tutor::recorder
