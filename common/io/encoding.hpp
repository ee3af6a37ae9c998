// Text as editors and spreadsheets save it.
#pragma once

#include <string>
#include <string_view>

namespace common {

// Whether a file that starts with these bytes is no text at all.
bool is_binary(std::string_view start);

// `encoding` is iconv's name for it. What is no character there becomes `replacement`.
std::string to_utf8(std::string_view bytes, const std::string& encoding,
                    char16_t replacement = u'\ufffd');

// From UTF-8, UTF-16 or else Windows-1252, to UTF-8 with LF line ends and no byte-order mark.
std::string decode_text(std::string bytes);

// Changes A to Z only.
std::string lower_case(std::string text);

}  // namespace common
