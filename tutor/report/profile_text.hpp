// A profile in words: for the terminal, and the phrases that the page shares.
#pragma once

#include "tutor/report/profile_report.hpp"

namespace tutor {

std::string grouped(Count count);     // "32,768"
std::string figure(double value);     // "0.25", "4", "14.5"
std::string percent(double share);    // "94%"
std::string bytes_text(Count bytes);  // "16.3 KiB"
std::string access_text(AccessType access);
std::string per_request(Count units, const Traffic& traffic);

// A kernel is shown once, by its costliest launch.
struct KernelView {
  const LaunchProfile& launch;
  const Assessment& assessment;
  size_t launches;

  // Null if that kind of request wastes nothing worth a word on that line.
  const Advice* advice_on(size_t line, AccessType access) const;
  // Whether it takes more sectors than the fewest, and the cache makes up for that.
  bool is_harmless(size_t line, AccessType access) const;
  bool has_harmless() const;
  // "1024 x 1024 work-items in groups of 16 x 16"
  std::string shape() const;
  // Memory, arithmetic, occupancy and so on: a heading and a sentence each.
  std::vector<std::pair<std::string, std::string>> facts() const;
};

// The one that wastes most comes first.
std::vector<KernelView> kernel_views(const ProfileReport& report);
// Without its indentation. Empty if its file is not known.
std::string source_text(const Profile& profile, const LineProfile& line);

constexpr const char* harmless = "Harmless: the rest of these sectors is used too, from the cache.";
constexpr const char* nothing_wasted = "No line wastes sectors, passes or lanes.";

// Without the failure.
std::string profile_text(const ProfileReport& report);

}  // namespace tutor
