#include "tutor/instructor/grading/returns.hpp"

#include <algorithm>
#include <set>

#include "common/check.hpp"
#include "tutor/base/ini.hpp"
#include "tutor/base/text.hpp"
#include "tutor/instructor/platforms/moodle.hpp"

namespace tutor {
namespace {

std::string key_of(const Person& person) {
  return person.platform_id.empty() ? cat(person.name, " ", person.id) : person.platform_id;
}

// Moodle sends a folder's files to whoever has the number in its name. In an assignment for groups
// that is a group, except that versions before 4.1 name the folder after the member who uploaded.
bool goes_by_participant(const Roster& roster, const Submission& submission) {
  return roster.is_moodles() &&
         (!roster.is_moodles_for_groups() ||
          (!submission.platform_id.empty() && roster.find(submission).person));
}

// Their IDs and names, from grades.csv.
std::set<std::pair<std::string, std::string>> people_with_totals(const OutFolder& out) {
  std::set<std::pair<std::string, std::string>> people;
  const std::vector<common::TableRow> rows = common::read_table(out.grades());
  const std::vector<std::string>& headings = rows.at(0).cells;
  const size_t total = std::find(headings.begin(), headings.end(), "total") - headings.begin();
  for (const common::TableRow& row : rows) {
    if (row.cells.size() > total + 3 && !row.cells[total].empty()) {
      people.emplace(row.cells[total + 2], row.cells[total + 3]);
    }
  }
  return people;
}

bool matches_nobody(const std::vector<Student>& students) {
  const auto has_work = [](const Student& student) { return student.submission.has_value(); };
  const auto is_matched = [](const Student& student) {
    return student.submission && student.person;
  };
  return std::any_of(students.begin(), students.end(), has_work) &&
         std::none_of(students.begin(), students.end(), is_matched);
}

}  // namespace

Returns::Returns(Gradebook& book, Published& published) : book_(book), published_(published) {
  try {
    if (!book.roster.people().empty() && matches_nobody(book.students)) {
      published.no_upload =
          "No submission matches anybody on the roster. Is it this class's? A Moodle worksheet "
          "that is not in English must have its rows and columns as Moodle wrote them.";
    } else if (!book.roster.people().empty()) {
      sheet_.emplace(book.roster, book.terms.column);
    }
  } catch (const common::UsageError& failure) {
    published.no_upload = failure.what();
  }
}

// Returns false if the platform has somebody else's mark, or has excused the student, or locked it.
bool Returns::add_mark(Transcript& transcript) {
  const std::optional<Person>& person = transcript.student.person;
  const std::optional<double> total = transcript.total();
  if (!total || !sheet_ || !person) {
    return true;
  }
  const double points = sheet_->scaled(*person, *total, book_.max());
  const std::string given = sheet_->given(*person);
  std::vector<double>& ours = book_.known.uploaded[key_of(*person)];
  if (person->status.is_locked && !sheet_->shows(*person, points)) {
    transcript.notices.push_back(
        cat("Moodle has locked the mark, or the gradebook overrides it, so ", points_text(points),
            " is not uploaded"));
    return false;
  }
  const auto shown = std::find_if(ours.begin(), ours.end(),
                                  [&](double mark) { return sheet_->shows(*person, mark); });
  if (shown != ours.end()) {
    ours.erase(ours.begin(), shown);  // If one of those comes back, somebody has entered it.
  } else if (sheet_->shows(*person, points)) {
    return true;
  } else if (!given.empty() && given != "-") {
    transcript.notices.push_back(cat("the roster has \"", printable(given),
                                     "\" from somebody else, ", "which upload.csv keeps. To give ",
                                     points_text(points), " instead, empty that cell in ",
                                     short_path(book_.out.roster())));
    return false;
  }
  sheet_->set_mark(*person, points);
  if (ours.empty() || ours.back() != points) {
    marks_changed_ = true;
    ours.push_back(points);
  }
  return true;
}

void Returns::add(Transcript& transcript, const std::string& page) {
  const Student& student = transcript.student;
  const bool is_ours = student.flag.empty() && add_mark(transcript);
  if (!student.flag.empty() || !student.person || !student.submission) {
    return;
  }
  const Submission& submission = *student.submission;
  std::string folder = submission.moodle_folder;
  if (goes_by_participant(book_.roster, submission)) {
    const std::string& number = student.person->platform_id;
    folder = between(folder, "_", "_") == number ? folder : participant_folder(number);
  } else if (book_.roster.is_moodles_for_groups() || submission.student != student.name) {
    groups_[submission.student].push_back(&student);
    return;
  }
  if (is_ours && !folder.empty()) {  // The page would contradict the mark that stays.
    pages_[fs::path(folder) / "feedback.html"] = {page};
  }
}

void Returns::add_group_pages() {
  for (const auto& [name, members] : groups_) {
    const Submission& submission = *members.front()->submission;
    if (!submission.moodle_folder.empty() && !submission.platform_id.empty()) {
      pages_[fs::path(submission.moodle_folder) / "feedback.html"] = {group_page(book_, members)};
    } else if (book_.roster.is_moodles()) {
      published_.attention.push_back(
          cat(name,
              ": Moodle takes no feedback file for this submission, as it is no group's. "
              "Give its students their pages from feedback/ by hand"));
    }
  }
}

void Returns::write() {
  add_group_pages();
  fs::remove(book_.out.upload());
  fs::remove(book_.out.feedback_zip());
  if (sheet_) {
    const std::string roster = fingerprint(book_.roster.bytes());
    published_.roster_may_be_stale = marks_changed_ && roster == book_.known.uploaded_roster &&
                                     !book_.roster.people().front().platform_id.empty();
    book_.known.uploaded_roster = roster;
    write_register(book_.out, book_.known);
    write_bytes(book_.out.upload(), sheet_->bytes());
  }
  if (!pages_.empty()) {
    write_zip(book_.out.feedback_zip(), pages_);
  }
}

void recall_uploaded_marks(const OutFolder& out, const std::string& column, Register& known) try {
  if (!known.uploaded_roster.empty() || !fs::exists(out.upload()) || !fs::exists(out.roster())) {
    return;
  }
  const Roster upload(out.upload());
  const Roster roster(out.roster());
  const UploadSheet written(upload, column);
  const UploadSheet given(roster, column);
  const std::set<std::pair<std::string, std::string>> marked = people_with_totals(out);
  for (size_t i = 0; i < upload.people().size(); ++i) {
    const Person& person = upload.people()[i];
    const std::optional<double> mark = parse_amount(written.given(person));
    if (mark && (written.given(person) != given.given(roster.people().at(i)) ||
                 marked.count({person.id, person.name}) > 0)) {
      known.uploaded[key_of(person)] = {*mark};
    }
  }
  known.uploaded_roster = fingerprint(roster.bytes());
} catch (const std::exception&) {
  return;  // Then every mark on a roster counts as somebody else's, which is safe.
}

}  // namespace tutor
