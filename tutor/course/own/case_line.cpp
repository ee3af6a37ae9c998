#include "tutor/course/own/case_line.hpp"

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <regex>
#include <sstream>
#include <stdexcept>

#include "common/io/file.hpp"
#include "common/io/limits.hpp"
#include "tutor/base/text.hpp"
#include "tutor/course/own/number_words.hpp"

namespace tutor {
namespace {

constexpr size_t longest_word = 255;
constexpr std::uintmax_t largest_input_file = 64 << 20;
constexpr double largest_integer = 1 << 24;  // A float holds every one up to here.

void require_room(const std::string& what, double size) {
  if (size > largest_case) {
    refuse(cat(what, " is too large: a case may hold ", largest_case, " pixels or values"));
  }
}

std::vector<std::string> words_of(const std::string& text) {
  if (std::count(text.begin(), text.end(), '"') % 2 != 0) {
    refuse("a quotation mark is never closed");
  }
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> std::quoted(word, '"', '\0');) {
    if (word.size() > longest_word) {
      refuse(cat("a word may have at most ", longest_word, " letters"));
    }
    if (starts_with(word, "–") || starts_with(word, "—")) {
      refuse(word + " starts with a dash. An option starts with two hyphens");
    }
    words.push_back(word);
  }
  return words;
}

InputWord noise(const std::string& word) {
  const std::vector<size_t> sides = parse_shape(word.substr(word.find(':') + 1));
  if (sides.size() != 2) {
    refuse(cat("expected noise:WIDTHxHEIGHT, such as noise:19x7, not ", word));
  }
  require_room(word, size_of(sides));
  const Size size = {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
  common::checked_pixel_count(word, size.width, size.height);
  return {0, &png_format, {sides[1], sides[0]}, [=](Inputs& inputs) { return inputs.noise(size); }};
}

InputWord seeded_array(const std::string& word) {
  static const std::regex form(
      "([a-z]+):([^:]*)(?::(-?[0-9]{1,9}(?:\\.[0-9]+)?)\\.\\."
      "(-?[0-9]{1,9}(?:\\.[0-9]+)?))?");
  std::smatch parts;
  const bool fits = std::regex_match(word, parts, form);
  const std::vector<size_t> shape = parse_shape(fits ? parts.str(2) : "");
  const std::string kind = word.substr(0, word.find(':'));
  if (shape.empty()) {
    refuse(cat("expected ", kind, ":N or ", kind, ":ROWSxCOLUMNS, perhaps with a range, such as ",
               kind, ":37x4:0..10, not ", word));
  }
  require_room(word, size_of(shape));
  const bool whole = kind == "integers";
  const double low = parts[3].matched ? std::stod(parts.str(3)) : whole ? -9 : -1;
  const double high = parts[4].matched ? std::stod(parts.str(4)) : whole ? 9 : 1;
  const bool are_whole = !contains(parts.str(3) + parts.str(4), ".");
  if (low > high || (whole && (!are_whole || std::max(-low, high) > largest_integer))) {
    refuse(cat("the range of ", word, " must go upwards",
               whole ? cat(", between whole numbers of at most ", largest_integer) : ""));
  }
  const std::string range = parts[3].matched ? cat(" from ", low, " to ", high) : "";
  return {0, &npy_format, shape, [=](Inputs& inputs) {
            Sample sample =
                whole ? inputs.integers(shape, static_cast<int>(low), static_cast<int>(high))
                      : inputs.reals(shape, low, high);
            sample.name += range;
            return sample;
          }};
}

// Null if the name is not a picture's or an array's.
const Format* format_of(const std::string& name) {
  const std::string ending = common::ending_of(name);
  const bool is_array =
      ending == ".npy" || ending == ".csv" || ending == ".tsv" || ending == ".txt";
  return ending == ".png" ? &png_format : is_array ? &npy_format : nullptr;
}

InputWord stored_input(const std::string& word, const fs::path& folder, const fs::path& samples) {
  const fs::path own = file_inside(folder, word);
  const fs::path file = fs::exists(own) ? own : file_inside(samples, word);
  if (!fs::is_regular_file(file)) {
    refuse(cat("there is no file ", word, " in the exercise's folder, nor among the samples in ",
               short_path(samples)));
  }
  if (fs::file_size(file) > largest_input_file) {
    refuse(cat(word, " is too large: an input's file may hold ", largest_input_file >> 20, " MiB"));
  }
  const Format* format = format_of(word);
  std::vector<size_t> shape;
  if (format->is_picture) {
    const common::Picture picture = common::read_rgba(file);
    shape = {static_cast<size_t>(picture.height), static_cast<size_t>(picture.width)};
  } else {
    shape = common::read_array(file).shape;
  }
  require_room(word, size_of(shape));
  return {0, format, shape, [=](Inputs&) { return Sample{word, format->read(file)}; }, file};
}

// Nothing if the word goes to the program as it is.
std::optional<InputWord> parse_word(const std::string& word, const fs::path& folder,
                                    const fs::path& samples) {
  if (starts_with(word, "noise:")) {
    return noise(word);
  }
  if (starts_with(word, "values:") || starts_with(word, "integers:")) {
    return seeded_array(word);
  }
  if (starts_with(word, "--") && contains(word, "=")) {
    refuse(cat("write ", word, " as two words, which is how a program gets its options"));
  }
  if (format_of(word) != nullptr) {
    return stored_input(word, folder, samples);
  }
  file_inside(folder, word);  // The program might take it for a path.
  return std::nullopt;
}

bool ends_with_input(const CaseLine& line) {
  return !line.inputs.empty() && line.inputs.back().position + 1 == line.words.size();
}

// The inputs at the end are the program's INPUTs, but for the first of several after an option.
size_t first_positional(const CaseLine& line) {
  if (!ends_with_input(line)) {
    return line.inputs.size();
  }
  size_t first = line.inputs.size() - 1;
  while (first > 0 && line.inputs[first - 1].position + 1 == line.inputs[first].position) {
    --first;
  }
  const size_t position = line.inputs[first].position;
  const bool is_a_value =
      first + 1 < line.inputs.size() && position > 0 && starts_with(line.words[position - 1], "--");
  return is_a_value ? first + 1 : first;
}

void require_input_or_size(const CaseLine& line) {
  if (ends_with_input(line) || line.stated_size) {
    return;
  }
  refuse(
      cat("a case ends with its inputs, such as noise:19x7, values:37, or a .png, .npy or "
          ".csv file",
          line.words.empty() ? "" : cat(", and ", line.words.back(), " is none"),
          ". A case without one ",
          line.format < 2 ? "needs format = 2"
                          : "must say how large it is, as in --steps size:1000 or --size 19x7"));
}

}  // namespace

std::string CaseLine::text() const {
  std::vector<std::string> written = words;
  for (std::string& word : written) {
    word = word.empty() || contains(word, " ") ? cat("\"", word, "\"") : word;
  }
  return join(written, " ");
}

size_t CaseLine::input_size() const {
  double size = 0;
  for (const InputWord& input : inputs) {
    size += size_of(input.shape);
  }
  return static_cast<size_t>(size);
}

size_t CaseLine::size() const {
  const Size stated = stated_size.value_or(Size{0, 0});
  return std::max(input_size(), static_cast<size_t>(stated.width) * stated.height);
}

bool CaseLine::is_awkward() const {
  const auto is_ragged = [](size_t side) { return side % 8 != 0; };
  if (stated_size) {
    return size() > 1 && is_ragged(stated_size->width) && is_ragged(stated_size->height);
  }
  const InputWord& main = inputs[first_positional(*this)];
  const std::vector<size_t>& shape = main.shape;
  // An array's shorter sides often have a meaning, such as a body's four numbers.
  const size_t longest = shape.empty() ? 1 : *std::max_element(shape.begin(), shape.end());
  return longest > 1 && is_ragged(longest) &&
         (!main.format->is_picture || std::all_of(shape.begin(), shape.end(), is_ragged));
}

fs::path file_inside(const fs::path& folder, const std::string& name) {
  const fs::path path(name);
  if (path.is_absolute() || std::count(path.begin(), path.end(), "..") > 0 ||
      !lies_inside(folder / path, folder)) {
    refuse(name + " leads out of the exercise's folder. Copy the file into it");
  }
  return (folder / path).lexically_normal();
}

CaseLine parse_case_line(const std::string& text, int format, const fs::path& folder,
                         const fs::path& samples) {
  CaseLine line = {0, words_of(text), {}, format};
  for (size_t position = 0; position < line.words.size(); ++position) {
    if (std::optional<InputWord> input = parse_word(line.words[position], folder, samples)) {
      input->position = position;
      line.inputs.push_back(*input);
      require_room("the case", static_cast<double>(line.input_size()));
    }
  }
  if (format >= 2) {
    line.stated_size = size_stated_in(line.words, !ends_with_input(line));
    Inputs any(0, "");
    for (const std::string& word : line.words) {
      with_numbers(word, any);  // It refuses one that is malformed.
    }
  }
  require_input_or_size(line);
  return line;
}

Case make_case(const CaseLine& line, std::uint64_t seed) {
  Inputs inputs(seed ^ std::stoull(fingerprint(line.text()), nullptr, 16), "");
  const size_t first = first_positional(line);
  Case test;
  test.stated_size = line.stated_size;
  test.options.assign(line.words.begin(), line.words.end() - (line.inputs.size() - first));
  std::vector<std::string> names;
  for (size_t i = 0; i < line.inputs.size(); ++i) {
    const InputWord& word = line.inputs[i];
    Sample sample = word.make(inputs);
    const std::string file =
        cat("in", line.inputs.size() > 1 ? cat(i + 1) : "", word.format->ending);
    if (i < first) {
      test.options[word.position] = file;
    }
    names.push_back(sample.name);
    test.inputs.push_back({file, word.format, std::move(sample.grid), i >= first});
  }
  for (std::string& word : test.options) {
    word = line.format >= 2 ? with_numbers(word, inputs) : word;
  }
  // The judges take the first input for the one that the result is made from.
  std::rotate(test.inputs.begin(), test.inputs.begin() + first, test.inputs.end());
  test.data = join(names, " and ");
  return test;
}

}  // namespace tutor
