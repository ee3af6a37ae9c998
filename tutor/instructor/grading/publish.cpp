#include "tutor/instructor/grading/publish.hpp"

#include "tutor/base/interrupts.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/grading/class_page.hpp"
#include "tutor/instructor/grading/copies.hpp"
#include "tutor/instructor/grading/returns.hpp"

namespace tutor {

Published publish(const Course& course, Gradebook& book) {
  const EarlierMarks earlier(book.out.grades());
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
    append(published.changes, earlier.changes_in(transcript));
    for (const Grade& grade : transcript.grades) {
      published.from_other_builds += grade.is_from_other_build ? 1 : 0;
    }
    for (const std::string& flag : transcript.flags()) {
      published.attention.push_back(cat(student.name, ": ", flag));
    }
  }
  for (const std::string& file : book.strays) {
    published.attention.push_back(
        file + ": not graded, as its name does not say whose work on what it is");
  }
  returns.write();
  write_bytes(book.out.class_page(), class_page.html(published.attention, published.changes));
  write_bytes(book.out.grades(), grades);
  return published;
}

}  // namespace tutor
