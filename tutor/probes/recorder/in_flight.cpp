#include "tutor/probes/recorder/in_flight.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <list>
#include <mutex>

namespace tutor::recorder {
namespace {

constexpr size_t largest_watched = size_t{8} << 20;

struct Watch {
  Call call;
  HostBytes bytes;
  cl_mem buffer;
  size_t hash;
  bool may_change = false;
};

std::atomic<bool> is_stopped = false;
std::atomic<bool> has_watches = false;

// Visits each watch, and drops those for which that returns true.
void visit_watches(const std::function<bool(Watch&)>& visit, const Watch* added = nullptr) {
  static std::mutex mutex;
  thread_local bool is_visiting = false;  // The recorder frees memory too.
  if ((!has_watches && added == nullptr) || is_visiting) {
    return;
  }
  is_visiting = true;
  static auto* const watches =
      new std::list<Watch>;  // Never destroyed: memory is freed to the end.
  const std::lock_guard lock(mutex);
  watches->remove_if(visit);
  if (added != nullptr) {
    watches->push_back(*added);
  }
  has_watches = !watches->empty();
  is_visiting = false;
}

void compare(Watch& watch) {
  if (watch.may_change) {
    return;
  }
  watch.may_change = true;
  if (!is_mapped(watch.bytes)) {
    watch.call.note(field::freed, calls_made() - 1).save();
  } else if (protocol::contents_hash(watch.bytes.start, watch.bytes.size) != watch.hash) {
    watch.call.note(field::changed, calls_made() - 1).save();
  }
}

}  // namespace

bool is_mapped(HostBytes bytes) {
  const size_t in_page = reinterpret_cast<std::uintptr_t>(bytes.start) % getpagesize();
  char* page = const_cast<char*>(static_cast<const char*>(bytes.start)) - in_page;
  return msync(page, in_page + bytes.size, MS_ASYNC) == 0;
}

bool can_watch(HostBytes bytes) {
  return !is_stopped && bytes.start != nullptr && bytes.size != 0 &&
         bytes.size <= largest_watched && is_mapped(bytes);
}

void stop_watching() {
  is_stopped = true;
  visit_watches([](Watch&) { return true; });
}

void watch_host_bytes(const Call& call, HostBytes bytes, cl_mem buffer) {
  const Watch watch = {call, bytes, buffer, protocol::contents_hash(bytes.start, bytes.size)};
  // A driver gives a new buffer the handle of a released one.
  visit_watches([&](Watch& old) { return buffer != nullptr && old.buffer == buffer; }, &watch);
}

void end_watches(HostBytes bytes) {
  visit_watches([&](Watch& watch) {
    if (!watch.bytes.overlaps(bytes)) {
      return false;
    }
    compare(watch);
    return watch.buffer == nullptr;
  });
}

void note_use(cl_mem buffer) {
  visit_watches([&](Watch& watch) {
    if (watch.buffer != nullptr && buffer == nullptr) {
      compare(watch);
    } else if (watch.buffer != nullptr && buffer == watch.buffer) {
      watch.may_change = true;
    }
    return false;
  });
}

void note_free(void* block) {
  if (block == nullptr || !has_watches) {
    return;
  }
  const HostBytes freed = {block, malloc_usable_size(block)};
  visit_watches([&freed](Watch& watch) {
    const bool is_lost = freed.overlaps(watch.bytes);
    if (is_lost) {
      watch.call.note(field::freed, calls_made()).save();
    }
    return is_lost;
  });
}

}  // namespace tutor::recorder
