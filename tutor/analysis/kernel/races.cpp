// Says what two work-items' accesses to one place mean.
#include <cstdlib>

#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/kernel/fault.hpp"

namespace tutor {
namespace {

// Whether the kernel rounds a position to a whole number.
bool rounds_a_position(const Fault& fault) {
  const std::string code = code_only(fault.source);
  return contains(code, "round(") || contains(code, "rint(") || contains(code, "floor(") ||
         contains(code, "convert_int2") || contains(code, "(int)");
}

// Two work-items of a 2-D range that want one place tell by their ids what went wrong.
std::optional<Finding> collision(const Fault& fault, const std::string& items) {
  const auto [first, second] =
      std::minmax(fault.error.accesses.front().global_id, fault.error.accesses.back().global_id);
  const std::uint64_t columns = second[0] - first[0];
  const std::string line = fault.line();
  if (fault.launch.get(field::dimensions) != 2 || contains(line, "+=") || contains(line, "++")) {
    return std::nullopt;
  }
  if (columns >= 3 && first[1] == second[1] + 1) {
    return Finding{Kind::data_race,
                   Cause::rows_overlap,
                   {},
                   cat(items,
                       " use the same place, so one row runs into the next: the step between rows "
                       "is too small."),
                   {"A step counts what its pointer points to: bytes for a uchar pointer. It is at "
                    "least a whole row."}};
  }
  if (fault.error.writes && columns <= 1 && rounds_a_position(fault)) {
    return Finding{Kind::data_race,
                   Cause::scatter,
                   {},
                   cat(items,
                       " write to the same place, and other places get nothing: the kernel "
                       "scatters its input."),
                   {"Gather instead: give each work-item one element of the output, and let it "
                    "work out where that comes from."}};
  }
  return std::nullopt;
}

// " The other access is in line 12.", if it is not in the finding's own line.
std::string other_place(const Fault& fault) {
  const Location own = locate(fault.run, fault.error.kernel, fault.access());
  const Location other = locate(fault.run, fault.error.kernel, fault.error.accesses.back());
  if (other.line == 0 || (other.file == own.file && other.line == own.line)) {
    return "";
  }
  return cat(" The other access is", in_line(other, own), ".");
}

bool has_barrier_between(const Fault& fault) {
  const auto [first, last] = std::minmax(fault.access().line, fault.error.accesses.back().line);
  const std::vector<std::string> lines = split(code_only(fault.source), '\n');
  if (first <= 0 || static_cast<size_t>(last) > lines.size()) {
    return false;
  }
  // Between two functions, the order of the text is not the order in which it runs.
  const std::string text = "\n" + join({lines.begin() + first, lines.begin() + last}, "\n");
  return contains(text, "barrier(") && !contains(text, "\n}");
}

Finding race_with_copy(const Fault& fault) {
  return {Kind::data_race,
          Cause::copy_not_awaited,
          {},
          cat("Work-item ", fault.item(fault.access()),
              " uses this memory while an async_work_group_copy may be at work on it."),
          {"The copy runs from its call until wait_group_events. Call that before using what the "
           "copy writes: a barrier does not wait for it. And put a barrier between the work-items' "
           "own accesses and the copy's start."}};
}

Finding race_with_atomic(const Fault& fault) {
  const bool writes = fault.error.writes;
  return {
      Kind::data_race,
      fault.error.space == KernelError::Space::local ? Cause::missing_barrier
      : writes                                       ? Cause::same_destination
                                                     : Cause::read_while_written,
      {},
      cat("Work-item ", fault.item(fault.access()), writes ? " writes" : " reads",
          " this place plainly, while work-item ", fault.item(fault.error.accesses.back()),
          " uses it with an atomic.", other_place(fault)),
      {fault.error.space == KernelError::Space::local
           ? "Put barrier(CLK_LOCAL_MEM_FENCE) between this access and the atomics."
           : "A barrier orders only the work-items of one group. Clear a global counter before "
             "the launch, and read it after the launch. To pass a value between groups within a "
             "launch, write it with atomic_xchg and read it with atomic_or(p, 0): volatile is not "
             "enough."}};
}

}  // namespace

bool is_compare_and_swap_loop(const KernelError& error) {
  constexpr int longest_loop = 12;
  const Access& read = error.accesses.front();
  const Access& swap = error.accesses.back();
  return !error.writes && swap.is_compare_and_swap && read.file == swap.file &&
         std::abs(swap.line - read.line) <= longest_loop;
}

Finding explain_race(const Fault& fault) {
  const Access& other = fault.error.accesses.back();
  if (other.is_group_copy) {
    return race_with_copy(fault);
  }
  if (other.is_atomic) {
    return race_with_atomic(fault);
  }
  const std::string items =
      cat("Work-items ", fault.item(fault.access()), " and ", fault.item(other));
  const std::string elsewhere = other_place(fault);
  if (fault.error.space == KernelError::Space::local) {
    return {
        Kind::data_race,
        Cause::missing_barrier,
        {},
        cat(items,
            " use the same local memory, and one of them writes it, with no barrier in between.",
            elsewhere),
        {has_barrier_between(fault)
             ? "A barrier stands between those lines, but a loop leads from the later back to the "
               "earlier with none on the way, or the barrier is skipped. The next iteration needs "
               "one too."
             : "Put barrier(CLK_LOCAL_MEM_FENCE) between writing and reading. To update one value "
               "together, use an atomic."}};
  }
  if (const std::optional<Finding> explained = collision(fault, items)) {
    return *explained;
  }
  if (fault.error.writes) {
    return {Kind::data_race,
            Cause::same_destination,
            {},
            cat(items, " write to the same place.", elsewhere),
            {"Work-items run in no fixed order. Give each its own place, or use an atomic."}};
  }
  return {Kind::data_race,
          Cause::read_while_written,
          {},
          cat(items, " use the same place: one reads it, and the other writes it.", elsewhere),
          {"Work-items run in no fixed order, so the read may see either value. Read from one "
           "buffer and write to another, or use an atomic."}};
}

}  // namespace tutor
