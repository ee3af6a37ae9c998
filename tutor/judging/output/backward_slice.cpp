#include "tutor/judging/output/backward_slice.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/running/kernel_source.hpp"

namespace tutor {
namespace {

constexpr size_t most_values = size_t{1} << 14;

bool are_same(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}

// Whether these bytes of a buffer are the output's value. An array's may be counted in integers.
bool is_value(const std::string& bytes, const simulator::Target& target, double value) {
  if (target.bytes_each == 0) {
    return (bytes.size() == 3 || bytes.size() == 4) && target.byte < bytes.size() &&
           static_cast<unsigned char>(bytes[target.byte]) == value;
  }
  float real = 0;
  std::uint32_t count = 0;
  std::memcpy(&real, bytes.data(), std::min(bytes.size(), sizeof(real)));
  std::memcpy(&count, &real, sizeof(count));
  return are_same(real, value) || static_cast<float>(count) == value;
}

// A read of a buffer that still holds what the recorder filled it with.
const event::Read* read_of_poison(const Run& run, const event::Slice& slice, int poison) {
  for (const event::Read& read : slice.reads) {
    const std::string* contents = contents_for(run, read);
    if (contents != nullptr && contents->size() >= sizeof(float) &&
        contents->find_first_not_of(static_cast<char>(poison)) == std::string::npos) {
      return &read;
    }
  }
  return nullptr;
}

}  // namespace

std::string place_text(const Format& format, const Grid& grid, Place at) {
  return format.is_picture       ? cat("pixel (", at.x, ", ", at.y, ")")
         : grid.shape.size() < 2 ? cat("index ", at.y * format.stride)
                                 : cat("row ", at.y, ", column ", at.x);
}

std::optional<BackwardSlice> slice_of(const Program& program, const Case& test,
                                      const Expected& expected, size_t index,
                                      Conditions conditions) {
  const size_t count = expected.grid.values.size();
  const bool is_small = test.simulate || std::max(count, test.size()) <= most_values;
  if (!is_small || missing_for_model(program.settings())) {
    return std::nullopt;
  }
  const simulator::Target target = test.output->is_picture
                                       ? simulator::Target{index / 4, count / 4, 0, index % 4}
                                       : simulator::Target{index, count, sizeof(float), 0};
  conditions.simulated = tracking(target);
  const Run run = run_case(program, test, conditions);
  if (!run.output || run.output->shape != expected.grid.shape ||
      expected.accepts(*run.output, index)) {
    return std::nullopt;
  }
  const std::vector<const event::Slice*> slices = run.all<event::Slice>();
  const auto found = std::find_if(slices.rbegin(), slices.rend(), [&](const event::Slice* any) {
    return is_value(any->bytes, target, run.output->values[index]);
  });
  if (found == slices.rend()) {
    return std::nullopt;
  }

  const event::Slice* slice = *found;
  const simulator::Site& store = slice->site;
  BackwardSlice told = {locate(run, store)};
  if (!slice->anomalies.empty()) {
    told.anomaly = explain_anomaly(run, slice->anomalies.front());
  }
  told.writer = {store.kernel, turn_of(run, store.kernel, store.launch), slice->item, test.name()};
  told.text = cat("Work-item ", item_text(launch_of(run.trace, store.kernel), slice->item),
                  " wrote it", told.where.line != 0 ? cat(", in line ", told.where.line) : "", ".");
  if (!slice->rereads.empty()) {
    told.reread = locate(run, slice->rereads.back());
  }
  if (const event::Read* read = read_of_poison(run, *slice, conditions.poison)) {
    told.where = locate(run, read->site);
    told.reads_poison = true;
  } else if (told.anomaly) {
    told.where = told.anomaly->where;
  }
  return told;
}

}  // namespace tutor
