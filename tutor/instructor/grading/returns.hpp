// What goes back to the platform: upload.csv and feedback.zip.
#pragma once

#include "tutor/base/archive.hpp"
#include "tutor/instructor/grading/publish.hpp"
#include "tutor/instructor/platforms/upload.hpp"

namespace tutor {

class Returns {
 public:
  // What it has to say goes to `published`, and the marks that it writes to the book's register.
  Returns(Gradebook& book, Published& published);

  // Adds to the transcript's notices if its mark is held back.
  void add(Transcript& transcript, const std::string& page);
  void write();

 private:
  bool add_mark(Transcript& transcript);
  void add_group_pages();

  Gradebook& book_;
  Published& published_;
  std::optional<UploadSheet> sheet_;
  bool marks_changed_ = false;  // Since upload.csv was last written.
  FileTree pages_;
  std::map<std::string, std::vector<const Student*>> groups_;  // By their submission.
};

// For a folder of an earlier release, whose register did not say which marks were its own.
void recall_uploaded_marks(const OutFolder& out, const std::string& column, Register& known);

}  // namespace tutor
