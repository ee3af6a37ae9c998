// Fresh heap memory is often zero, which hides a kernel source read without its terminator.
// Freed memory often keeps its contents, which hides that a transfer still needed it.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "tutor/probes/recorder/in_flight.hpp"

// The operators new, new[], delete and delete[], by their linker names.
extern "C" void* _Znwm(size_t size);
extern "C" void* _Znam(size_t size);
extern "C" void _ZdlPv(void* block);
extern "C" void _ZdaPv(void* block);
extern "C" void _ZdlPvm(void* block, size_t size);

#define WRAP_HEAP(result, name)            \
  extern "C" decltype(name) __real_##name; \
  WRAP(result, name)

namespace tutor::recorder {
namespace {

void* with_filler(void* (*allocate)(size_t), size_t size) {
  constexpr size_t largest_filled = 1 << 16;
  if (size > largest_filled) {
    return allocate(size);
  }
  void* block = allocate(size + 1);
  return block != nullptr ? std::memset(block, protocol::heap_filler, size + 1) : nullptr;
}

}  // namespace

WRAP_HEAP(void*, malloc)(size_t size) noexcept {
  return with_filler(__real_malloc, size);
}

WRAP_HEAP(void*, _Znwm)(size_t size) {
  return with_filler(__real__Znwm, size);
}

WRAP_HEAP(void*, _Znam)(size_t size) {
  return with_filler(__real__Znam, size);
}

WRAP_HEAP(void, free)(void* block) noexcept {
  note_free(block);
  __real_free(block);
}

WRAP_HEAP(void, _ZdlPv)(void* block) {
  note_free(block);
  __real__ZdlPv(block);
}

WRAP_HEAP(void, _ZdaPv)(void* block) {
  note_free(block);
  __real__ZdaPv(block);
}

WRAP_HEAP(void, _ZdlPvm)(void* block, size_t size) {
  note_free(block);
  __real__ZdlPvm(block, size);
}

}  // namespace tutor::recorder
