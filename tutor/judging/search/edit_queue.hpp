// The edits of a program's two files that a search has yet to try, the likeliest first.
#pragma once

#include <deque>

#include "tutor/analysis/edits/edits.hpp"
#include "tutor/report/report.hpp"
#include "tutor/running/sources.hpp"

namespace tutor {

using WhichFile = SourceFile Sources::*;

// An edit of one of a program's two files.
struct Fix {
  WhichFile file;
  Edit edit;
  Sources before;

  Sources after() const;
  Location where() const { return {(before.*file).name, edit.line}; }
  EditText text() const { return edit_text((before.*file).text, edit); }
  std::set<int> lines() const;  // That it touches.
};

// Of two edits that work, the one with less is told.
double vagueness(const Edit& edit);

class EditQueue {
 public:
  // The sources must outlive it.
  explicit EditQueue(const Sources& sources) : sources_(sources) {}

  void assign(WhichFile file, const std::vector<Edit>& ranked);
  bool has_edits(WhichFile file) const { return !of(file).waiting.empty(); }
  bool is_empty() const { return !has_edits(&Sources::kernel) && !has_edits(&Sources::host); }
  // The one whose next edit is the likelier.
  WhichFile next_file() const;

  std::vector<Fix> take(WhichFile file, size_t most);
  // For a borrowed edit: those of its line that would be told more plainly.
  std::vector<Fix> take_plainer(const Fix& fix, size_t most);
  // Where one edit helps, another may mend it all.
  void favour_line(const Fix& fix);

 private:
  struct Edits {
    std::deque<Edit> waiting;
    std::set<int> favoured_lines;
  };

  Edits& of(WhichFile file) { return file == &Sources::host ? host_ : kernel_; }
  const Edits& of(WhichFile file) const { return file == &Sources::host ? host_ : kernel_; }

  const Sources& sources_;
  Edits kernel_, host_;
};

}  // namespace tutor
