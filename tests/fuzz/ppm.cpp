// Any bytes give whole frames that stand in them in order, and then an end or a refusal.
#include <stdexcept>

#include "common/io/frame_reader.hpp"
#include "tests/fuzz/fuzzing.hpp"

namespace {

void try_stream(const std::string& bytes) try {
  common::FrameReader reader(fuzzing::file_holding(bytes));
  fuzzing::require(reader.frame_bytes() < bytes.size(), "the first frame is whole");
  std::string frame(reader.frame_bytes(), '\0');
  for (size_t position = 0; reader.ready() && reader.read(frame.data()); position += frame.size()) {
    position = bytes.find(frame, position);
    fuzzing::require(position != std::string::npos, "each frame follows the one before");
  }
  fuzzing::require(!reader.read(frame.data()), "a file is always ready, and its end is final");
  reader.finish();
} catch (const std::runtime_error&) {
  return;  // A refusal is a right answer.
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  const std::string bytes(data, data + size);
  try_stream(bytes);
  try_stream("P6 2 1 255\nabcdefP6 2 1 " + bytes);  // Random bytes seldom reach a second frame.
  return 0;
}
