#include "common/io/frame_reader.hpp"

#if __has_include(<poll.h>)
#include <poll.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <stdexcept>

#include "common/io/file.hpp"

namespace common {
namespace {

using Clock = std::chrono::steady_clock;

// A pipe holds only a part of a frame, so even the fastest source needs a moment for the rest.
constexpr std::chrono::milliseconds grace(5);
constexpr size_t header_block = 64;
constexpr size_t pixel_block = 1 << 20;

#ifdef POLLIN
bool has_news(std::FILE* file, Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  pollfd question = {fileno(file), POLLIN, 0};
  return poll(&question, 1, left > 0 ? static_cast<int>(left) : 0) > 0;
}

// Unlike fread, read returns with whatever has arrived.
std::ptrdiff_t read_some(std::FILE* file, char* bytes, size_t wanted) {
  return ::read(fileno(file), bytes, wanted);
}
#else
// Standard C++ can only wait for all that it asks for, so a live frame may be shown a little later.
bool has_news(std::FILE*, Clock::time_point) {
  return true;
}

std::ptrdiff_t read_some(std::FILE* file, char* bytes, size_t wanted) {
  const size_t count = std::fread(bytes, 1, wanted, file);
  return std::ferror(file) != 0 ? -1 : static_cast<std::ptrdiff_t>(count);
}
#endif

int leave_open(std::FILE*) {
  return 0;
}

std::string size_of(const PpmHeader& header) {
  return std::to_string(header.width) + "x" + std::to_string(header.height);
}

}  // namespace

FrameReader::FrameReader(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
            path == "-" ? leave_open : std::fclose) {
  if (file_ == nullptr) {
    refuse(name_, std::string("cannot be read: ") + std::strerror(errno));
  }
  gather(true);
  finish();
  if (ended_) {
    refuse(name_, "there are no frames in it");
  }
}

bool FrameReader::ready() {
  return gather(false);
}

bool FrameReader::read(void* frame) {
  gather(true);
  if (ended_ || !next_) {
    return false;
  }
  const size_t used = next_->length + frame_bytes();
  std::memcpy(frame, buffer_.data() + next_->length, frame_bytes());
  held_ -= used;
  std::memmove(buffer_.data(), buffer_.data() + used, held_);
  next_.reset();
  ++frames_read_;
  return true;
}

void FrameReader::finish() const {
  if (!problem_.empty()) {
    throw std::runtime_error(problem_);
  }
}

// Receives until a whole frame is held or the stream is over. False if it gave up before that.
bool FrameReader::gather(bool patient) {
  const Clock::time_point deadline = Clock::now() + grace;
  try {
    while (!ended_) {
      const size_t needed = bytes_needed();
      if (held_ >= needed) {
        break;
      }
      if (!patient && !has_news(file_.get(), held_ == 0 ? Clock::now() : deadline)) {
        return false;
      }
      receive(needed);
    }
  } catch (const std::runtime_error& failure) {
    problem_ = failure.what();
    ended_ = true;
  }
  return true;
}

size_t FrameReader::bytes_needed() {
  if (!next_) {
    next_ = parse_ppm_header({buffer_.data(), held_}, subject());
  }
  if (!next_) {
    return held_ + header_block;
  }
  if (frames_read_ == 0) {
    first_ = *next_;
  }
  if (next_->width != width() || next_->height != height()) {
    refuse(subject(), "the size changes from " + size_of(first_) + " to " + size_of(*next_));
  }
  return next_->length + frame_bytes();
}

void FrameReader::receive(size_t needed) {
  const size_t wanted = std::min(needed - held_, pixel_block);  // Memory follows data, not claims.
  buffer_.resize(std::max(buffer_.size(), held_ + wanted));
  const std::ptrdiff_t count = read_some(file_.get(), buffer_.data() + held_, wanted);
  if (count < 0 && errno != EINTR) {
    refuse(name_, std::string("cannot be read: ") + std::strerror(errno));
  }
  held_ += std::max<std::ptrdiff_t>(count, 0);
  ended_ = count == 0;
  if (ended_ && next_) {
    refuse(subject(), "it is cut off after " + std::to_string(held_ - next_->length) + " of its " +
                          std::to_string(frame_bytes()) + " bytes");
  }
  const auto is_space = [](unsigned char byte) { return std::isspace(byte) != 0; };
  if (ended_ && !std::all_of(buffer_.data(), buffer_.data() + held_, is_space)) {
    refuse(subject(), "it is cut off in its header");
  }
}

std::string FrameReader::subject() const {
  return name_ + ", frame " + std::to_string(frames_read_ + 1);
}

}  // namespace common
