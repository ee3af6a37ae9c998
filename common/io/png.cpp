// libpng's classic API: its simplified one applies gamma, and so changes the stored samples.
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>

#include "common/io/file.hpp"
#include "common/io/input_file.hpp"
#include "common/io/limits.hpp"
#include "common/io/picture.hpp"

namespace common {
namespace {

// Owns libpng's two objects, and turns its way of failing, a longjmp, into an exception.
class Codec {
 public:
  enum class Direction { read, write };

  Codec(std::string path, Direction direction) : path_(std::move(path)), direction_(direction) {
    const auto create = reading() ? png_create_read_struct : png_create_write_struct;
    png = create(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    info = png_create_info_struct(png);
    if (info == nullptr) {
      destroy();
      throw std::bad_alloc();
    }
  }
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  ~Codec() { destroy(); }

  // The jump skips destructors, so `calls` must hold no object that has one.
  template <typename Calls>
  void run(const Calls& calls) {
    if (setjmp(png_jmpbuf(png)) != 0) {
      refuse(path_, (reading() ? "the PNG file is damaged: " : "cannot be written: ") + error_);
    }
    calls();
  }

  png_structp png = nullptr;
  png_infop info = nullptr;

 private:
  static void on_error(png_structp png, const char* message) {
    static_cast<Codec*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp png, const char* message) {
    // Of all that libpng forgives, only the first would change the pixels. The second is an error
    // in older versions, and a file should read alike everywhere.
    if (std::strcmp(message, "tRNS: CRC error") == 0 ||
        std::strcmp(message, "IEND: CRC error") == 0) {
      on_error(png, message);
    }
  }
  bool reading() const { return direction_ == Direction::read; }
  void destroy() {
    reading() ? png_destroy_read_struct(&png, &info, nullptr)
              : png_destroy_write_struct(&png, &info);
  }

  std::string path_, error_;
  Direction direction_;
};

void read_bytes(png_structp png, png_bytep bytes, size_t size) {
  const char* problem = "it is cut off";
  try {
    if (static_cast<InputFile*>(png_get_io_ptr(png))->read(bytes, size) == size) {
      return;
    }
  } catch (const std::exception&) {  // An exception must not pass through C code.
    problem = "the disk cannot read it";
  }
  png_error(png, problem);
}

// A failure stays in the stream's error flag, where write_file finds it.
void write_bytes(png_structp png, png_bytep bytes, size_t size) {
  std::fwrite(bytes, 1, size, static_cast<std::FILE*>(png_get_io_ptr(png)));
}

// Appends row by row, so that memory is used for what the file holds and not for what it claims.
void append_rows(Codec& codec, size_t columns, size_t rows, std::vector<std::uint8_t>& bytes) {
  std::vector<std::uint8_t> row(png_get_rowbytes(codec.png, codec.info));
  for (size_t y = 0; y < rows && columns > 0; ++y) {
    codec.run([&] { png_read_row(codec.png, row.data(), nullptr); });
    bytes.insert(bytes.end(), row.data(), row.data() + 4 * columns);
  }
}

// An interlaced file holds seven smaller pictures, whose pixels lie on ever finer grids.
void read_interlaced(Codec& codec, Picture& picture) {
  const int width = picture.width;
  const int height = picture.height;
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    append_rows(codec, PNG_PASS_COLS(width, pass), PNG_PASS_ROWS(height, pass), picture.bytes);
  }
  std::vector<std::uint8_t> in_place(picture.bytes.size());
  const std::uint8_t* pixel = picture.bytes.data();
  for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
    for (int y = PNG_PASS_START_ROW(pass); y < height; y += PNG_PASS_ROW_OFFSET(pass)) {
      for (int x = PNG_PASS_START_COL(pass); x < width; x += PNG_PASS_COL_OFFSET(pass)) {
        std::copy_n(pixel, 4, &in_place[4 * (y * width + x)]);
        pixel += 4;
      }
    }
  }
  picture.bytes = std::move(in_place);
}

}  // namespace

Picture read_rgba(const std::string& path) {
  InputFile file(path);
  file.require_kind(png_kind);
  Codec codec(path, Codec::Direction::read);
  codec.run([&] {
    png_set_read_fn(codec.png, &file, read_bytes);
    // Our own limits are tighter than libpng's, and their message says more.
    png_set_user_limits(codec.png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Skips profiles, text and every other chunk that holds no pixels.
    png_set_keep_unknown_chunks(codec.png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(codec.png, codec.info);
  });

  Picture picture;
  picture.width = static_cast<int>(png_get_image_width(codec.png, codec.info));
  picture.height = static_cast<int>(png_get_image_height(codec.png, codec.info));
  picture.channels = 4;
  picture.bytes.reserve(4 * checked_pixel_count(path, picture.width, picture.height));
  codec.run([&] {
    png_set_expand(codec.png);
    png_set_scale_16(codec.png);
    png_set_gray_to_rgb(codec.png);
    png_set_add_alpha(codec.png, 0xffff, PNG_FILLER_AFTER);
    png_read_update_info(codec.png, codec.info);
  });
  if (png_get_interlace_type(codec.png, codec.info) == PNG_INTERLACE_NONE) {
    append_rows(codec, picture.width, picture.height, picture.bytes);
  } else {
    read_interlaced(codec, picture);
  }
  codec.run([&] { png_read_end(codec.png, nullptr); });
  return picture;
}

void write_png(const std::string& path, const Picture& picture) {
  if (const std::string ending = ending_of(path); ending != ".png" && !ending.empty()) {
    refuse(path, "a picture is written as PNG, so the name must end in .png, not " + ending);
  }
  const size_t pixels = checked_pixel_count(path, picture.width, picture.height);
  const int channels = picture.channels;
  if ((channels != 1 && channels != 3 && channels != 4) ||
      picture.bytes.size() != pixels * channels) {
    refuse(path, "the picture must have 1, 3 or 4 channels, and width * height * channels bytes");
  }
  const int colour_type = channels == 1   ? PNG_COLOR_TYPE_GRAY
                          : channels == 3 ? PNG_COLOR_TYPE_RGB
                                          : PNG_COLOR_TYPE_RGBA;
  write_file(path, [&](std::FILE* file) {
    Codec codec(path, Codec::Direction::write);
    codec.run([&] {
      png_set_write_fn(codec.png, file, write_bytes, nullptr);
      png_set_IHDR(codec.png, codec.info, picture.width, picture.height, 8, colour_type,
                   PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
      // Compressing takes far longer than any kernel here, so speed wins over size.
      png_set_compression_level(codec.png, 1);
      png_set_filter(codec.png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
      png_write_info(codec.png, codec.info);
      for (int y = 0; y < picture.height; ++y) {
        png_write_row(codec.png, &picture.bytes[y * picture.width * channels]);
      }
      png_write_end(codec.png, nullptr);
    });
  });
}

}  // namespace common
