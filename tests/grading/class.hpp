// Grades a class on negaposi with no program run: the solution's kernel is right, any other wrong.
#pragma once

#include <list>

#include "common/io/table.hpp"
#include "tests/grading/support.hpp"
#include "tutor/instructor/grading/publish.hpp"
#include "tutor/instructor/grading/queue.hpp"
#include "tutor/instructor/grading/setup.hpp"

namespace tutor {

class Class : public InFolder {
 protected:
  using Cells = std::vector<std::string>;

  // `prefix` is a folder with its slash, or what the platform puts before a file's name.
  void hand_in(const std::string& prefix, bool is_right = true) const {
    put(prefix + "negaposi.cpp", solution("negaposi").host.text);
    put(prefix + "negaposi.cl", is_right ? solution("negaposi").kernel.text : "wrong");
  }

  void add_override(const std::string& row) const {
    put("out/overrides.csv", cat(read_bytes(at("out/overrides.csv")), row, "\n"));
  }

  Published grade(const Cells& downloads = {"class"}, const std::string& column = "") const {
    Choices choices = {{"negaposi"}};
    choices.roster = fs::exists(at("roster.csv")) ? at("roster.csv") : "";
    choices.column = column;
    const Roster roster = roster_for({at("out")}, choices);
    std::list<Download> opened;
    std::vector<Delivery> deliveries;
    for (const std::string& path : downloads) {
      const Download& download =
          opened.emplace_back(the_course(), at(path), at("out"), "",
                              [&](const Owner& one) { return roster.knows(one); });
      deliveries.push_back({at(path), download.submissions(), download.strays()});
    }
    Gradebook book = open_gradebook(the_course(), {at("out")}, choices, deliveries);
    note_overridden_work(the_course(), book);
    store_setup(the_course(), choices, book);
    for (const Student& student : book.students) {
      if (student.submission && !enqueue(the_course(), book, *student.submission).empty()) {
        judge(book, student.submission->student);
      }
    }
    return publish(the_course(), book);
  }

  // For each row of grades.csv: the student and the total, as in "ada=10".
  Cells totals() const {
    Cells found;
    for (const common::TableRow& row : common::read_table(at("out/grades.csv"))) {
      found.push_back(cat(row.cells.at(0), "=", row.cells.at(2)));
    }
    return {found.begin() + 1, found.end()};
  }

  std::string note_on(const std::string& student) const {
    for (const common::TableRow& row : common::read_table(at("out/grades.csv"))) {
      if (row.cells.at(0) == student) {
        return row.cells.size() > 6 ? row.cells[6] : "";
      }
    }
    return "no such student";
  }

 private:
  static void judge(const Gradebook& book, const std::string& student) {
    const bool is_right = read_bytes(book.out.sources("negaposi", student) / "negaposi.cl") ==
                          solution("negaposi").kernel.text;
    Outcome outcome = read_outcomes(book.out.result(student)).at(0);
    outcome.flag.clear();
    outcome.report = {"negaposi", is_right ? Status::passed : Status::failed, {}, {}, true, true};
    for (const StageWeight& stage : book.rubrics[0].stages) {
      outcome.report.stages.push_back({stage.name, is_right});
    }
    write_outcomes(book.out.result(student), {outcome});
  }
};

}  // namespace tutor
