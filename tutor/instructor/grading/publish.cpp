#include "tutor/instructor/grading/publish.hpp"

#include <algorithm>

#include "common/check.hpp"
#include "tutor/base/archive.hpp"
#include "tutor/base/interrupts.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/class_page.hpp"
#include "tutor/instructor/grading/copies.hpp"
#include "tutor/instructor/platforms/moodle.hpp"
#include "tutor/instructor/platforms/upload.hpp"

namespace tutor {
namespace {

// Moodle goes by the participant's number after the first underscore, so a group's folder reaches
// nobody. Empty if the student is not known to Moodle, or it is not sure who they are.
std::string moodle_folder_of(const Gradebook& book, const Student& student) {
  const std::string own = student.submission ? student.submission->moodle_folder : "";
  if (!student.flag.empty() || !student.person) {
    return "";
  }
  const std::vector<std::string>& headings = book.roster.rows()[student.person->heading].cells;
  if (std::count(headings.begin(), headings.end(), "Identifier") == 0 ||
      student.person->platform_id.empty()) {
    return student.submission && student.submission->student == student.name ? own : "";
  }
  const std::string& number = student.person->platform_id;
  return between(own, "_", "_") == number && !contains(own, "/") ? own : participant_folder(number);
}

// What goes back to the platform.
class Returns {
 public:
  Returns(const Gradebook& book, Published& published) : book_(book) {
    try {
      if (!book.roster.people().empty()) {
        sheet_.emplace(book.roster, book.terms.column);
      }
    } catch (const common::UsageError& failure) {
      published.no_upload = failure.what();
    }
  }

  void add(const Transcript& transcript, const std::string& page) {
    const Student& student = transcript.student;
    if (const std::optional<double> total = transcript.total();
        total && sheet_ && student.person && student.flag.empty()) {
      sheet_->set_mark(*student.person, *total, book_.max());
    }
    if (const std::string folder = moodle_folder_of(book_, student);
        !folder.empty() && student.submission) {
      pages_[fs::path(folder) / "feedback.html"] = {page};
    }
  }

  void write() const {
    fs::remove(book_.out.upload());
    fs::remove(book_.out.feedback_zip());
    if (sheet_) {
      write_bytes(book_.out.upload(), sheet_->bytes());
    }
    if (!pages_.empty()) {
      write_zip(book_.out.feedback_zip(), pages_);
    }
  }

 private:
  const Gradebook& book_;
  std::optional<UploadSheet> sheet_;
  FileTree pages_;
};

}  // namespace

Published publish(const Course& course, const Gradebook& book) {
  Published published;
  std::string grades = grades_heading(book);
  ClassPage class_page(book);
  Returns returns(book, published);
  std::map<std::string, std::vector<std::string>> copies = find_copies(course, book);
  for (const Student& student : book.students) {
    throw_if_interrupted();
    Transcript transcript = book.transcript(student);
    const std::string page = feedback_page(book, transcript);
    write_bytes(book.out.feedback(student.name), page);
    returns.add(transcript, page);
    append(transcript.notes, copies[student.name]);
    grades += grades_row(book, transcript);
    class_page.add(transcript);
    for (const std::string& flag : transcript.flags()) {
      published.attention.push_back(cat(student.name, ": ", flag));
    }
  }
  for (const std::string& file : book.strays) {
    published.attention.push_back(
        file + ": not graded, as its name does not say whose work on what it is");
  }
  write_bytes(book.out.class_page(), class_page.html(published.attention));
  write_bytes(book.out.grades(), grades);
  returns.write();
  return published;
}

}  // namespace tutor
