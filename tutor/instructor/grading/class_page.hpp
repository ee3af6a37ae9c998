// How the class did, for the instructor.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tutor/instructor/grading/gradebook.hpp"

namespace tutor {

class ClassPage {
 public:
  explicit ClassPage(const Gradebook& book) : book_(book), points_(book.rubrics.size()) {}

  void add(const Transcript& transcript);
  std::string html(const std::vector<std::string>& attention,
                   const std::vector<std::string>& changes) const;

 private:
  struct Mistake {
    std::vector<std::string> students;  // As links.
    std::string example;
  };

  std::string spread_html() const;
  std::string mistakes_html() const;

  const Gradebook& book_;
  // Of those who handed something in and have a mark.
  std::vector<double> totals_;
  std::vector<std::vector<double>> points_;                          // For each exercise.
  std::map<std::pair<std::string, std::string>, Mistake> mistakes_;  // By exercise and name.
  size_t absent_ = 0;
  std::string student_rows_, near_miss_rows_;
};

}  // namespace tutor
