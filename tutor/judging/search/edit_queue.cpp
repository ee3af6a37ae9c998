#include "tutor/judging/search/edit_queue.hpp"

#include <algorithm>

#include "tutor/running/kernel_source.hpp"

namespace tutor {

std::set<int> Fix::lines() const {
  const std::string& text = (before.*file).text;
  std::set<int> all;
  for (const Replacement& part : edit.parts) {
    for (int line = line_at(text, part.begin); line <= line_at(text, part.end); ++line) {
      all.insert(line);
    }
  }
  return all;
}

Sources Fix::after() const {
  Sources sources = before;
  (sources.*file).text = edited((before.*file).text, edit);
  return sources;
}

// Of a borrowed edit there is little to say but that the formula is wrong.
double vagueness(const Edit& edit) {
  return edit.cost + (edit.remedy == Edit::Remedy::borrowed ? 3.5 : 0);
}

void EditQueue::assign(WhichFile file, const std::vector<Edit>& ranked) {
  of(file).waiting.assign(ranked.begin(), ranked.end());
}

WhichFile EditQueue::next_file() const {
  const bool is_host =
      kernel_.waiting.empty() ||
      (!host_.waiting.empty() && host_.waiting.front().cost < kernel_.waiting.front().cost);
  return is_host ? &Sources::host : &Sources::kernel;
}

std::vector<Fix> EditQueue::take(WhichFile file, size_t most) {
  std::deque<Edit>& waiting = of(file).waiting;
  std::vector<Fix> fixes;
  for (; fixes.size() < most && !waiting.empty(); waiting.pop_front()) {
    fixes.push_back({file, waiting.front(), sources_});
  }
  return fixes;
}

std::vector<Fix> EditQueue::take_plainer(const Fix& fix, size_t most) {
  std::deque<Edit>& waiting = of(fix.file).waiting;
  std::vector<Fix> plainer;
  for (auto edit = waiting.begin(); edit != waiting.end() && plainer.size() < most;) {
    if (fix.edit.remedy == Edit::Remedy::borrowed && edit->line == fix.edit.line &&
        vagueness(*edit) < vagueness(fix.edit)) {
      plainer.push_back({fix.file, *edit, sources_});
      edit = waiting.erase(edit);
    } else {
      ++edit;
    }
  }
  return plainer;
}

void EditQueue::favour_line(const Fix& fix) {
  auto& [waiting, favoured_lines] = of(fix.file);
  if (favoured_lines.insert(fix.edit.line).second) {
    for (Edit& edit : waiting) {
      edit.cost -= edit.line == fix.edit.line ? 1.5 : 0;
    }
    std::stable_sort(waiting.begin(), waiting.end(),
                     [](const Edit& a, const Edit& b) { return a.cost < b.cost; });
  }
}

}  // namespace tutor
