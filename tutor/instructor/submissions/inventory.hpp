// Every file of one submission, and what each one seems to be.
#pragma once

#include <set>

#include "tutor/base/archive.hpp"
#include "tutor/instructor/submissions/download.hpp"

namespace tutor {

struct Item {
  enum class Sort {
    host,
    kernel,
    helper,      // Other C or C++, without a main function.
    text,        // With no sign of a program in it.
    unreadable,  // Binary or huge, or a web address that may lead to the work.
    link,
  };

  fs::path path;  // In the inventory's folder, where an archive is a folder too.
  Sort sort = Sort::text;
  std::string fingerprint;          // Of its text without white space, or else of its start.
  std::set<std::string> exercises;  // Those that its name or its code points to.
  bool is_aside = false;            // Under solutions/ or build/, hidden, or an editor's backup.
};

// Holds a private copy of the sources, with archives unpacked and without links. The course's own
// files are left out. Takes time in proportion to the size of the uploads.
class Inventory {
 public:
  // Throws if the uploads are beyond the limits.
  Inventory(const Course& course, const std::vector<Upload>& uploads);

  const fs::path& folder() const { return copy_.path(); }
  const std::vector<Item>& items() const { return items_; }  // By path.
  // Why each archive that could not be unpacked could not.
  const std::vector<std::string>& failures() const { return failures_; }
  // Whether another of the sources names this file.
  bool is_named(const Item& item) const;

 private:
  void add(const fs::path& path, const fs::path& place, int depth);
  void add_archive(const fs::path& path, const fs::path& place, int depth);
  void add_text(const std::string& bytes, const fs::path& place);
  // Lists it, unless it is an archive or text: then it says that the contents are wanted.
  bool wants(const ArchiveEntry& entry);
  Item& list(const fs::path& place, Item::Sort sort, const std::string& contents);

  const Course& course_;
  TemporaryFolder copy_;
  Allowance allowance_;
  std::vector<Item> items_;
  std::vector<std::string> failures_;
  std::set<std::string> named_;
};

}  // namespace tutor
