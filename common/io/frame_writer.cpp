#include "common/io/frame_writer.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

#include "common/io/file.hpp"
#include "common/io/ppm.hpp"

namespace common {
namespace {

namespace fs = std::filesystem;

std::string count_frames(size_t frames) {
  return std::to_string(frames) + (frames == 1 ? " frame" : " frames");
}

// The first that is free of PATH.partial, PATH.partial2 and so on.
std::string free_name(const std::string& path) {
  std::string name = path;
  std::error_code ignored;
  for (int attempt = 1; fs::exists(name, ignored); ++attempt) {
    name = path + ".partial" + (attempt > 1 ? std::to_string(attempt) : "");
  }
  return name;
}

}  // namespace

FrameWriter::FrameWriter(const std::string& path, int width, int height)
    : path_(path),
      name_(path == "-" ? "standard output" : path),
      header_(ppm_header_text(width, height)),
      frame_bytes_(size_t{3} * width * height) {
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);  // Or a closed pipe would end the program without a word.
#endif
  if (ending_of(path) == ".png") {
    sheet_.emplace(width, height);
  } else if (path == "-") {
    file_ = stdout;
  } else {
    open();
  }
}

FrameWriter::~FrameWriter() {
  if (file_ != nullptr && file_ != stdout) {
    std::fclose(file_);
  }
  if (!own_file_.empty() && frames_ == 0) {
    std::remove(own_file_.c_str());
  } else if (!own_file_.empty()) {
    std::fprintf(stderr, "kept: %s, in %s\n", count_frames(frames_).c_str(), own_file_.c_str());
  }
}

void FrameWriter::write(const void* frame) {
  if (!good()) {
    return;
  }
  if (sheet_) {
    sheet_->add(frame);
  } else if (std::fputs(header_.c_str(), file_) < 0 ||
             std::fwrite(frame, 1, frame_bytes_, file_) != frame_bytes_ ||
             std::fflush(file_) != 0) {
    note_failure();
    return;
  }
  last_time_ = std::chrono::steady_clock::now();
  if (frames_++ == 0) {
    first_time_ = last_time_;
  }
}

void FrameWriter::finish() {
  if (file_ != nullptr && file_ != stdout && std::fclose(std::exchange(file_, nullptr)) != 0) {
    note_failure();
  }
  if (!good()) {
    refuse(name_, problem_);
  }
  if (sheet_) {
    write_png(path_, sheet_->picture());
  } else if (!own_file_.empty() && own_file_ != path_) {
    const fs::path target = fs::canonical(path_);
    fs::permissions(own_file_, fs::status(target).permissions());
    fs::rename(own_file_, target);
  }
  own_file_.clear();
}

std::string FrameWriter::rate() const {
  const double seconds = std::chrono::duration<double>(last_time_ - first_time_).count();
  char rate[64] = "";
  if (seconds > 0) {
    std::snprintf(rate, sizeof(rate), " at %.1f frames a second", (frames_ - 1) / seconds);
  }
  return count_frames(frames_) + rate;
}

void FrameWriter::open() {
  std::error_code ignored;
  if (fs::is_directory(path_, ignored)) {
    refuse(path_, "cannot be written: this is a folder, not a file");
  }
  if (fs::is_regular_file(path_, ignored)) {
    require_writable(path_);
    own_file_ = free_name(fs::is_symlink(path_) ? fs::canonical(path_).string() : path_);
  } else if (!is_device(path_)) {
    own_file_ = path_;
  }
  file_ = std::fopen((own_file_.empty() ? path_ : own_file_).c_str(), "wb");
  if (file_ == nullptr) {
    refuse(path_, std::string("cannot be written: ") + std::strerror(errno));
  }
}

void FrameWriter::note_failure() {
  const std::string cause = errno == EPIPE ? "the pipe was closed" : std::strerror(errno);
  if (good()) {
    problem_ = "cannot be written after " + count_frames(frames_) + ": " + cause;
  }
}

}  // namespace common
