#include "tutor/probes/recorder/loans.hpp"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <list>
#include <mutex>

namespace tutor::recorder {
namespace {

constexpr size_t largest_lent = size_t{8} << 20;

struct Loan {
  Call call;
  HostBytes bytes;
  cl_mem buffer;
  size_t hash;
  bool may_change = false;
};

std::atomic<bool> is_stopped = false;
std::atomic<bool> has_loans = false;

// Visits each loan, and drops those for which that returns true.
void visit_loans(const std::function<bool(Loan&)>& visit, const Loan* added = nullptr) {
  static std::mutex mutex;
  thread_local bool is_visiting = false;  // The recorder frees memory too.
  if ((!has_loans && added == nullptr) || is_visiting) {
    return;
  }
  is_visiting = true;
  static auto* const loans = new std::list<Loan>;  // Never destroyed: memory is freed to the end.
  const std::lock_guard lock(mutex);
  loans->remove_if(visit);
  if (added != nullptr) {
    loans->push_back(*added);
  }
  has_loans = !loans->empty();
  is_visiting = false;
}

bool is_mapped(HostBytes bytes) {
  const size_t in_page = reinterpret_cast<std::uintptr_t>(bytes.start) % getpagesize();
  char* page = const_cast<char*>(static_cast<const char*>(bytes.start)) - in_page;
  return msync(page, in_page + bytes.size, MS_ASYNC) == 0;
}

void compare(Loan& loan) {
  if (loan.may_change) {
    return;
  }
  loan.may_change = true;
  if (!is_mapped(loan.bytes)) {
    loan.call.note(field::freed, calls_made() - 1).save();
  } else if (protocol::contents_hash(loan.bytes.start, loan.bytes.size) != loan.hash) {
    loan.call.note(field::changed, calls_made() - 1).save();
  }
}

}  // namespace

bool can_lend(HostBytes bytes) {
  return !is_stopped && bytes.start != nullptr && bytes.size != 0 && bytes.size <= largest_lent &&
         is_mapped(bytes);
}

void stop_lending() {
  is_stopped = true;
  visit_loans([](Loan&) { return true; });
}

void lend(const Call& call, HostBytes bytes, cl_mem buffer) {
  const Loan loan = {call, bytes, buffer, protocol::contents_hash(bytes.start, bytes.size)};
  // A driver gives a new buffer the handle of a released one.
  visit_loans([&](Loan& old) { return buffer != nullptr && old.buffer == buffer; }, &loan);
}

void end_loans(HostBytes bytes) {
  visit_loans([&](Loan& loan) {
    if (!loan.bytes.overlaps(bytes)) {
      return false;
    }
    compare(loan);
    return loan.buffer == nullptr;
  });
}

void note_use(cl_mem buffer) {
  visit_loans([&](Loan& loan) {
    if (loan.buffer != nullptr && buffer == nullptr) {
      compare(loan);
    } else if (loan.buffer != nullptr && buffer == loan.buffer) {
      loan.may_change = true;
    }
    return false;
  });
}

void note_free(void* block) {
  if (block == nullptr || !has_loans) {
    return;
  }
  const HostBytes freed = {block, malloc_usable_size(block)};
  visit_loans([&freed](Loan& loan) {
    const bool is_lost = freed.overlaps(loan.bytes);
    if (is_lost) {
      loan.call.note(field::freed, calls_made()).save();
    }
    return is_lost;
  });
}

}  // namespace tutor::recorder
