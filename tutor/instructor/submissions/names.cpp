#include "tutor/instructor/submissions/names.hpp"

#include <unicode/translit.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "tutor/base/text.hpp"

namespace tutor {

std::string name_key(const std::string& name) {
  thread_local UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::Transliterator> plain(icu::Transliterator::createInstance(
      R"(NFKD; [\u0300-\u036F] Remove; Latin-ASCII; [[:P:][:Z:][:C:][[:S:]&[:ASCII:]]] Remove)",
      UTRANS_FORWARD, status));
  if (plain == nullptr) {
    throw std::runtime_error(cat("ICU cannot compare names: ", u_errorName(status)));
  }
  icu::UnicodeString text = icu::UnicodeString::fromUTF8(name);
  plain->transliterate(text);
  std::string key;
  return text.foldCase().toUTF8String(key);
}

std::string file_name_for(const std::string& name) {
  std::string safe = printable(name.substr(0, 100));
  std::replace_if(
      safe.begin(), safe.end(),
      [](char c) { return contains("/\\:*?\"<>|\n\t", std::string(1, c)); }, '_');
  if (safe.empty() || safe[0] == '.' || safe[0] == '-') {
    safe.insert(0, "_");
  }
  return safe == name ? name : cat(safe, "-", fingerprint(name).substr(10));
}

}  // namespace tutor
