#include "tutor/grading/publish.hpp"

#include "tutor/base/text.hpp"
#include "tutor/grading/class_page.hpp"
#include "tutor/grading/feedback_page.hpp"
#include "tutor/grading/grades_csv.hpp"

namespace tutor {

std::vector<std::string> publish(const Gradebook& book, const std::vector<std::string>& strays) {
  std::string grades = grades_heading(book);
  ClassPage class_page(book);
  std::vector<std::string> attention;
  for (const Student& student : book.students) {
    const Transcript transcript = book.transcript(student);
    write_bytes(book.out.feedback(student.name), feedback_page(book, transcript));
    grades += grades_row(book, transcript);
    class_page.add(transcript);
    for (const std::string& doubt : transcript.doubts()) {
      attention.push_back(cat(student.name, ": ", doubt));
    }
  }
  for (const std::string& file : strays) {
    attention.push_back(file + ": not graded, as its name does not say whose work on what it is");
  }
  write_bytes(book.out.class_page(), class_page.html(attention));
  write_bytes(book.out.grades(), grades);
  return attention;
}

}  // namespace tutor
