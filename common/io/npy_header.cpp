#include "common/io/npy_header.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "common/io/file.hpp"

namespace common {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr size_t max_header_size = 65535;
constexpr size_t max_dimensions = 64;  // NumPy's own limit.

// Reads the one kind of Python that a header holds:
// {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
class DictionaryParser {
 public:
  DictionaryParser(std::string_view text, const std::string& path) : rest_(text), path_(path) {}

  NpyHeader parse() {
    NpyHeader header;
    std::vector<std::string> missing = {"descr", "fortran_order", "shape"};
    expect("{");
    while (!missing.empty()) {
      const std::string key = quoted();
      const auto position = std::find(missing.begin(), missing.end(), key);
      if (position == missing.end()) {
        fail(missing.front());
      }
      missing.erase(position);
      expect(":");
      if (key == "descr") {
        header.type = take("[") ? refuse_records() : quoted();
      } else if (key == "shape") {
        header.shape = tuple();
      } else {
        header.fortran_order = boolean();
      }
      take(",");
    }
    expect("}");
    return header;
  }

 private:
  [[noreturn]] void fail(std::string_view expected) const {
    refuse(path_, "the .npy header is damaged: expected " + std::string(expected));
  }
  [[noreturn]] std::string refuse_records() const {
    refuse(path_, "it holds records with named fields, not plain integers or floats");
  }

  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
  }

  bool take(std::string_view token) {
    skip_spaces();
    const bool found = rest_.substr(0, token.size()) == token;
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void expect(std::string_view token) {
    if (!take(token)) {
      fail(token);
    }
  }

  std::string quoted() {
    const size_t end = take("'") ? rest_.find('\'') : take("\"") ? rest_.find('"') : rest_.npos;
    if (end == rest_.npos) {
      fail("'descr', 'fortran_order' and 'shape' in quotes");
    }
    std::string text(rest_.substr(0, end));
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool boolean() {
    if (take("True")) {
      return true;
    }
    expect("False");
    return false;
  }

  size_t extent() {
    skip_spaces();
    size_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) {
      fail("a size within the limits");
    }
    rest_.remove_prefix(end - rest_.data());
    take("L");  // Python 2 wrote 3L.
    return value;
  }

  std::vector<size_t> tuple() {
    std::vector<size_t> extents;
    expect("(");
    while (!take(")")) {
      if (extents.size() == max_dimensions) {
        fail("at most " + std::to_string(max_dimensions) + " dimensions");
      }
      extents.push_back(extent());
      if (!take(",")) {
        expect(")");
        break;
      }
    }
    return extents;
  }

  std::string_view rest_;
  const std::string& path_;
};

}  // namespace

NpyHeader read_npy_header(InputFile& file, const std::string& path) {
  const auto next = [&](size_t size) {
    std::string bytes(size, '\0');
    if (file.read(bytes.data(), size) != size) {
      refuse(path, "the file is cut off within its header");
    }
    return bytes;
  };
  file.require_kind(npy_kind);
  const int version = static_cast<unsigned char>(next(magic.size() + 2)[magic.size()]);
  if (version < 1 || version > 3) {
    refuse(path, "this is version " + std::to_string(version) + " of .npy; 1 to 3 can be read");
  }
  size_t size = 0;
  int shift = 0;
  for (const unsigned char byte : next(version == 1 ? 2 : 4)) {
    size |= size_t{byte} << shift;
    shift += 8;
  }
  if (size > max_header_size) {
    refuse(path, "the .npy header is damaged: it claims " + std::to_string(size) + " bytes");
  }
  return DictionaryParser(next(size), path).parse();
}

std::string float32_npy_header(const std::vector<size_t>& shape) {
  std::string extents;
  for (const size_t extent : shape) {
    extents += (extents.empty() ? "" : ", ") + std::to_string(extent);
  }
  std::string text = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + extents +
                     (shape.size() == 1 ? ",), }" : "), }");
  // The values must start at a multiple of 64 bytes.
  const size_t unpadded = magic.size() + 4 + text.size() + 1;
  text += std::string((64 - unpadded % 64) % 64, ' ') + '\n';
  return std::string(magic) + '\1' + '\0' + static_cast<char>(text.size() % 256) +
         static_cast<char>(text.size() / 256) + text;
}

}  // namespace common
