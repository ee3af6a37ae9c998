#include "tutor/course/cases/clip.hpp"

#include "common/io/contact_sheet.hpp"
#include "common/io/frame_reader.hpp"
#include "common/io/frame_writer.hpp"

namespace tutor {
namespace {

// Calls `use` with each frame, as packed RGB.
void for_each_frame(const Grid& clip, const std::function<void(const void*)>& use) {
  const common::Picture frames = to_picture(clip, 3);
  for (size_t frame = 0; frame < clip.shape[0]; ++frame) {
    use(&frames.bytes[frames.bytes.size() / clip.shape[0] * frame]);
  }
}

void write_clip(const std::string& path, const Grid& clip) {
  common::FrameWriter writer(path, clip.width, static_cast<int>(clip.shape[1]));
  for_each_frame(clip, [&](const void* frame) { writer.write(frame); });
  writer.finish();
}

common::Picture show_clip(const Grid& clip) {
  common::ContactSheet sheet(clip.width, static_cast<int>(clip.shape[1]));
  for_each_frame(clip, [&](const void* frame) { sheet.add(frame); });
  return sheet.picture();
}

Grid read_clip(const std::string& path) {
  common::FrameReader reader(path);
  std::vector<std::uint8_t> frame(reader.frame_bytes());
  std::vector<std::uint8_t> bytes;
  int frames = 0;
  for (; reader.read(frame.data()); ++frames) {
    bytes.insert(bytes.end(), frame.begin(), frame.end());
  }
  reader.finish();
  const int width = reader.width();
  const auto value = [&](int x, int y, int channel) {
    return channel == alpha ? 255 : bytes[3 * (static_cast<size_t>(y) * width + x) + channel];
  };
  return as_clip(make_grid(width, frames * reader.height(), 4, value), frames);
}

}  // namespace

Grid as_clip(Grid picture, int frames) {
  picture.shape[0] /= frames;
  picture.shape.insert(picture.shape.begin(), frames);
  return picture;
}

const Format ppm_format = {".ppm", true, write_clip, read_clip, show_clip};

}  // namespace tutor
