#include "tutor/judging/output/backward_slice.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

#include "tutor/analysis/kernel/events.hpp"
#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/judging/output/dependence.hpp"
#include "tutor/judging/output/layouts.hpp"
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

// Whether the bytes are this input, as it was given.
bool holds(const std::string& bytes, const InputFile& input) {
  const std::optional<Grid> held = grid_from(bytes, input.grid, *input.format);
  return held && std::equal(held->values.begin(), held->values.end(), input.grid.values.begin(),
                            [](float a, float b) { return are_same(a, b); });
}

using ReadsByElement = std::map<size_t, const event::Read*>;

// Nothing if no buffer holds the input as it was given: then nothing can be said of its reads.
std::optional<ReadsByElement> reads_of(const InputFile& input, const Run& run,
                                       const event::Slice& slice) {
  std::set<const std::string*> copies;
  for (const event::Upload* upload : run.all<event::Upload>()) {
    if (!upload->bytes.empty() && holds(upload->bytes, input)) {
      copies.insert(&upload->bytes);
    }
  }
  const size_t elements = input.grid.values.size() / element_size(input);
  ReadsByElement reads;
  for (const event::Read& read : slice.reads) {
    const std::string* contents = contents_for(run, read);
    if (copies.count(contents) != 0) {
      const size_t each = contents->size() / elements;
      for (size_t i = read.offset / each; i < elements && i * each < read.offset + read.size; ++i) {
        reads.emplace(i, &read);
      }
    }
  }
  return copies.empty() ? std::nullopt : std::optional(reads);
}

std::string elements_text(const InputFile& input, const std::vector<size_t>& elements) {
  const auto text = [&](size_t element) {
    return place_text(*input.format, input.grid,
                      place_of(input.grid, element * element_size(input)));
  };
  if (elements.size() > 3) {
    return cat(count_of(elements.size(), input.format->is_picture ? "pixel" : "value"), ", from ",
               text(elements.front()), " to ", text(elements.back()));
  }
  std::vector<std::string> parts(elements.size());
  std::transform(elements.begin(), elements.end(), parts.begin(), text);
  return parts.empty() ? "nothing" : join(parts, " and ");
}

std::vector<size_t> as_indices(std::vector<size_t> elements, const InputFile& input) {
  for (size_t& element : elements) {
    element *= element_size(input);
  }
  return elements;
}

void add_reads(const Case& test, size_t position, size_t index, const Run& run,
               const event::Slice& slice, BackwardSlice& told) {
  const InputFile& input = test.inputs[position];
  const std::optional<ReadsByElement> reads = reads_of(input, run, slice);
  if (!reads) {
    return;
  }
  const std::vector<size_t> due =
      due_elements(test, position, index).value_or(std::vector<size_t>());
  std::vector<size_t> made;
  std::map<int, const event::Read*> stray_lines;
  for (const auto& [element, read] : *reads) {
    made.push_back(element);
    if (!std::binary_search(due.begin(), due.end(), element)) {
      stray_lines.emplace(read->site.line, read);
    }
  }
  std::vector<size_t> missed;
  std::set_difference(due.begin(), due.end(), made.begin(), made.end(), std::back_inserter(missed));
  told.reads[position] = {as_indices(made, input), as_indices(due, input)};
  told.text += cat(" Of ", test.inputs.size() == 1 ? "the input" : input.name, ", it used ",
                   elements_text(input, made), ".");
  if (!missed.empty()) {
    told.text += cat(" The right value depends on ", elements_text(input, missed),
                     ", which it did not use.");
    told.lacks_inputs = true;
    told.where =
        stray_lines.size() == 1 ? locate(run, stray_lines.begin()->second->site) : told.where;
  }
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
         : grid.shape.size() < 2 ? cat("index ", at.y)
                                 : cat("row ", at.y, ", column ", at.x);
}

std::optional<BackwardSlice> slice_of(const Program& program, const Case& test,
                                      const Expected& expected, size_t index,
                                      Conditions conditions) {
  const size_t count = expected.grid.values.size();
  const bool is_small = test.simulate || std::max(count, test.input().values.size()) <= most_values;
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
  told.reads.resize(test.inputs.size());
  for (size_t position = 0; position < test.inputs.size(); ++position) {
    add_reads(test, position, index, run, *slice, told);
  }
  if (const event::Read* read = read_of_poison(run, *slice, conditions.poison)) {
    told.where = locate(run, read->site);
  } else if (told.anomaly) {
    told.where = told.anomaly->where;
  }
  return told;
}

}  // namespace tutor
