// Any bytes are either refused as a table, or give rows, and an array that survives being written.
#include <stdexcept>

#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "common/io/table.hpp"
#include "common/io/text_array.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace {

void try_rows(const std::string& text) try {
  common::RowSplitter splitter(text, common::detect_delimiter(text, ','), "input");
  int previous_line = 0;
  for (common::TableRow row; splitter.next(row); previous_line = row.line) {
    fuzzing::require(row.line > previous_line, "line numbers rise");
    fuzzing::require(!row.cells.back().empty(), "a row ends with a cell that is not empty");
  }
} catch (const std::runtime_error&) {
  return;  // A refusal is a right answer.
}

void try_array(const std::string& text) {
  common::Array array;
  try {
    array = common::parse_text_array(text, "input");
  } catch (const std::runtime_error&) {
    return;
  }
  for (const char delimiter : {',', '\t', ' '}) {
    const std::string path = fuzzing::file_filled_by(
        [&](std::FILE* file) { common::write_text_array(file, array, delimiter); });
    fuzzing::require_same(array, common::parse_text_array(common::read_text(path), path));
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  const std::string text = common::decode_text(std::string(data, data + size));
  fuzzing::require(text.find('\r') == std::string::npos, "lines end with LF");
  try_rows(text);
  try_array(text);
  return 0;
}
