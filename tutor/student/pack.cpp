#include "tutor/student/pack.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include "common/check.hpp"
#include "common/io/encoding.hpp"
#include "common/io/file.hpp"
#include "tutor/base/archive.hpp"
#include "tutor/base/text.hpp"

namespace tutor {

std::vector<Sources> pack(const Course& course, const std::vector<Exercise>& exercises,
                          const fs::path& student_folder, const fs::path& archive) {
  if (common::ending_of(archive) != ".zip") {
    throw common::UsageError(archive.string() + ": the archive's name must end in .zip");
  }
  FileTree files;
  std::vector<std::string> packed(exercises.size());
  for (size_t i = 0; i < exercises.size(); ++i) {
    const Sources sources = student_sources(course, exercises[i], student_folder);
    if (is_untouched(course, exercises[i], sources)) {
      continue;
    }
    packed[i] = sources.fingerprint();
    for (const SourceFile& file : sources.all()) {
      if (!file.path.empty()) {
        files[file.path.lexically_relative(student_folder)] = {file.text};
      }
    }
  }
  if (files.empty()) {
    throw std::runtime_error("There is nothing to pack: no exercise differs from its skeleton.");
  }
  write_zip(archive, files);

  const TemporaryFolder unpacked;
  Allowance allowance;
  unpack(archive, unpacked.path(), allowance, [](const ArchiveEntry&) { return true; });
  std::vector<Sources> work;
  for (size_t i = 0; i < exercises.size(); ++i) {
    const Sources& found = work.emplace_back(find_sources(course, exercises[i], unpacked.path()));
    if (!packed[i].empty() && found.fingerprint() != packed[i]) {
      throw std::runtime_error(cat(archive.string(), " does not give back your work on ",
                                   exercises[i].name, ", so do not hand it in."));
    }
  }
  return work;
}

std::string sha256_of(const fs::path& file) {
  const std::string bytes = read_bytes(file);
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest);
  char digits[2 * sizeof(digest) + 1];
  OPENSSL_buf2hexstr_ex(digits, sizeof(digits), nullptr, digest, sizeof(digest), '\0');
  return common::lower_case(digits);
}

}  // namespace tutor
