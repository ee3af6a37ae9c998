#include "common/io/npy.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "common/io/file.hpp"
#include "common/io/limits.hpp"
#include "common/io/npy_header.hpp"
#include "common/io/number_reader.hpp"

namespace common {
namespace {

constexpr size_t block_values = 1 << 14;

bool host_is_big_endian() {
  const std::uint16_t one = 1;
  return *reinterpret_cast<const unsigned char*>(&one) == 0;
}

void swap_byte_order(char* bytes, size_t count, size_t size) {
  for (size_t i = 0; i < count; ++i) {
    std::reverse(bytes + i * size, bytes + (i + 1) * size);
  }
}

// C++17 has no 16-bit float: a sign bit, 5 bits of exponent and 10 of fraction.
struct Half {
  std::uint16_t bits;
};

float to_float(Half half) {
  const int exponent = half.bits >> 10 & 0x1f;
  const auto fraction = static_cast<float>(half.bits & 0x3ff);
  const float magnitude = exponent == 0   ? std::ldexp(fraction, -24)
                          : exponent < 31 ? std::ldexp(1024 + fraction, exponent - 25)
                          : fraction == 0 ? INFINITY
                                          : NAN;
  return half.bits >> 15 != 0 ? -magnitude : magnitude;
}

void require_unchanged(const std::string& integer, const std::string& path) {
  if (const std::string problem = whole_number_problem(integer); !problem.empty()) {
    refuse(path,
           "the integer " + integer + " " + problem +
               ". Use smaller numbers, or save with astype('float32') if rounding does no harm");
  }
}

// Fails on a finite value that is too large for a float, and on an integer that it would change.
template <typename Stored>
void to_floats(const char* bytes, size_t count, float* values, const std::string& path) {
  for (size_t i = 0; i < count; ++i) {
    Stored stored;
    std::memcpy(&stored, bytes + i * sizeof(stored), sizeof(stored));
    if constexpr (std::is_same_v<Stored, Half>) {
      values[i] = to_float(stored);
    } else if constexpr (std::is_integral_v<Stored>) {
      values[i] = static_cast<float>(stored);
      if (std::abs(values[i]) >= 0x1p24f) {
        require_unchanged(std::to_string(stored), path);
      }
    } else {
      values[i] = static_cast<float>(stored);
      if (std::isinf(values[i]) && !std::isinf(static_cast<long double>(stored))) {
        refuse(path, "it holds a value too large for float32");
      }
    }
  }
}

struct Type {
  char letter;
  size_t size;
  void (*convert)(const char*, size_t, float*, const std::string&);
};

template <typename Stored>
constexpr Type type_of(char letter) {
  return {letter, sizeof(Stored), to_floats<Stored>};
}

constexpr Type types[] = {
    type_of<std::uint8_t>('b'),  type_of<std::int8_t>('i'),   type_of<std::int16_t>('i'),
    type_of<std::int32_t>('i'),  type_of<std::int64_t>('i'),  type_of<std::uint8_t>('u'),
    type_of<std::uint16_t>('u'), type_of<std::uint32_t>('u'), type_of<std::uint64_t>('u'),
    type_of<Half>('f'),          type_of<float>('f'),         type_of<double>('f'),
    type_of<long double>('f')};

const Type& find_type(const std::string& name, const std::string& path) {
  const bool has_order = name.find_first_of("<>|=") == 0;
  for (const Type& type : types) {
    if (name.substr(has_order ? 1 : 0) == type.letter + std::to_string(type.size)) {
      return type;
    }
  }
  refuse(path, "its values are of type '" + name.substr(0, 20) + "', not plain integers or floats");
}

// In Fortran order the first index changes fastest; in ours, the last.
std::vector<float> from_fortran_order(const Array& stored) {
  const std::vector<size_t>& shape = stored.shape;
  std::vector<size_t> strides(shape.size(), 1);
  for (size_t axis = shape.size() - 1; axis > 0; --axis) {
    strides[axis - 1] = strides[axis] * shape[axis];
  }
  std::vector<float> values(stored.values.size());
  std::vector<size_t> index(shape.size());
  size_t position = 0;
  for (const float value : stored.values) {
    values[position] = value;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      position += strides[axis];
      if (++index[axis] < shape[axis]) {
        break;
      }
      position -= strides[axis] * shape[axis];
      index[axis] = 0;
    }
  }
  return values;
}

}  // namespace

Array read_npy(const std::string& path, bool may_be_empty) {
  InputFile file(path);
  const NpyHeader header = read_npy_header(file, path);
  const Type& type = find_type(header.type, path);
  const size_t total = checked_value_count(path, header.shape);
  if (total == 0 && !may_be_empty) {
    refuse(path, "the array is empty");
  }

  // Grows block by block, so that memory is used for what the file holds, not for what it claims.
  Array array;
  array.shape = header.shape;
  array.values.reserve(total);
  std::vector<char> block(std::min(total, block_values) * type.size);
  for (size_t done = 0; done < total; done += block_values) {
    const size_t count = std::min(total - done, block_values);
    const size_t found = file.read(block.data(), count * type.size) / type.size;
    if (found < count) {
      refuse(path, "the file is cut off: it holds " + std::to_string(done + found) + " of its " +
                       std::to_string(total) + " values");
    }
    if (header.type[0] == (host_is_big_endian() ? '<' : '>')) {
      swap_byte_order(block.data(), count, type.size);
    }
    array.values.resize(done + count);
    type.convert(block.data(), count, &array.values[done], path);
  }
  if (header.fortran_order && array.shape.size() > 1) {
    array.values = from_fortran_order(array);
  }
  return array;
}

void write_npy(std::FILE* file, const Array& array) {
  const std::string header = float32_npy_header(array.shape);
  std::fwrite(header.data(), 1, header.size(), file);
  std::vector<char> block(block_values * sizeof(float));
  for (size_t done = 0; done < array.values.size(); done += block_values) {
    const size_t count = std::min(array.values.size() - done, block_values);
    std::memcpy(block.data(), &array.values[done], count * sizeof(float));
    if (host_is_big_endian()) {
      swap_byte_order(block.data(), count, sizeof(float));
    }
    std::fwrite(block.data(), sizeof(float), count, file);
  }
}

}  // namespace common
