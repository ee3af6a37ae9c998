// The data that a program moves between the host and the device.
#include <algorithm>
#include <set>
#include <utility>

#include "tutor/analysis/profile/profile.hpp"
#include "tutor/base/text.hpp"

namespace tutor {
namespace {

// The same few bytes, such as a flag that stays 0, are no waste.
constexpr Count least_repeated_bytes = 128;

Count bytes_moved_by(const Call& call) {
  const std::vector<std::uint64_t> shape = call.get(field::rectangle);
  return shape.size() == 6       ? shape[1] * shape[2] * shape[3]
         : call.has(field::size) ? call.get(field::size)
                                 : call.get(field::image_bytes);
}

class TransferTable {
 public:
  explicit TransferTable(const Trace& trace) : trace_(trace) {}

  void add(const Call& call) {
    if (call.function == "clSetKernelArg") {
      if (const Call* made = trace_.maker(call, field::value);
          made != nullptr && made->has(field::flags)) {
        std::string& name = row_of(*made).name;
        name = name.empty() ? printable(trace_.parameter(call).name) : name;
      }
      return;
    }
    const bool makes_filled = call.has(field::made) && call.get(field::pointer) != 0;
    const Call* made = makes_filled ? &call : trace_.maker(call);
    const Count bytes = bytes_moved_by(call);
    if (made != nullptr && bytes != 0 && call.is_download()) {
      ++row_of(*made).downloads;
      row_of(*made).bytes_downloaded += bytes;
      const std::uint64_t hash = call.get(field::downloaded);
      on_host_.erase({std::exchange(last_downloads_[made], hash), made});
      on_host_.emplace(hash, made);
    } else if (made != nullptr && bytes != 0 && (makes_filled || call.is_upload())) {
      add_upload(*made, bytes, call.get(field::uploaded));
    }
  }

  std::vector<Transfers> rows() const {
    std::vector<Transfers> all;
    for (const auto& [stack, row] : by_stack_) {
      if (row.uploads + row.downloads != 0) {
        all.push_back(row);
      }
    }
    std::sort(all.begin(), all.end(), [](const Transfers& a, const Transfers& b) {
      return std::tuple(b.bytes(), a.where.line, a.name) <
             std::tuple(a.bytes(), b.where.line, b.name);
    });
    return all;
  }

 private:
  // The buffers that one line makes share a row.
  Transfers& row_of(const Call& made) {
    return by_stack_.try_emplace(made.get(field::stack), Transfers{"", made.where}).first->second;
  }

  void add_upload(const Call& made, Count bytes, std::uint64_t hash) {
    Transfers& row = row_of(made);
    ++row.uploads;
    row.bytes_uploaded += bytes;
    if (hash == 0 || bytes < least_repeated_bytes) {
      return;
    }
    const auto came_down = on_host_.lower_bound({hash, nullptr});
    const bool is_read_only = (made.get(field::flags) & CL_MEM_READ_ONLY) != 0;
    const bool is_again = std::exchange(last_uploads_[&made], hash) == hash;
    if (came_down != on_host_.end() && came_down->first == hash) {
      ++row.round_trips;
      on_host_.erase(came_down);
    } else if (is_read_only && is_again) {
      ++row.repeated_uploads;
    }
  }

  const Trace& trace_;
  std::map<std::uint64_t, Transfers> by_stack_;
  // Hashes, by the call that made the buffer.
  std::map<const Call*, std::uint64_t> last_downloads_, last_uploads_;
  std::set<std::pair<std::uint64_t, const Call*>> on_host_;  // Last downloads, until they go back.
};

}  // namespace

std::vector<Transfers> transfers_of(const Trace& trace) {
  TransferTable table(trace);
  for (const Call& call : trace.calls) {
    if (call.succeeded()) {
      table.add(call);
    }
  }
  return table.rows();
}

}  // namespace tutor
