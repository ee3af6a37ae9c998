#include "tutor/running/profile_log.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "tutor/probes/simulator/records.hpp"

namespace tutor {
namespace {

using Lines = std::vector<std::string>;

// Finds the lines of a program's source in the files that it may have been put together from.
class Origins {
 public:
  Origins(const std::vector<SourceFile>& files, Profile& profile)
      : files_(files), profile_(profile) {
    for (const SourceFile& file : files) {
      file_lines_.push_back(split(file.text, '\n'));
    }
  }

  void use_source(const std::string& text) {
    source_ = text;
    source_lines_ = split(text, '\n');
    std::transform(source_lines_.begin(), source_lines_.end(), source_lines_.begin(), trim);
    found_.clear();
  }

  void place(LineProfile& line) {
    const auto [entry, is_new] = found_.try_emplace({line.file, line.line});
    if (is_new) {
      entry->second = line.file == simulator::main_source ? in_source(line.line)
                                                          : in_header(line.file, line.line);
    }
    std::tie(line.file, line.line) = entry->second;
  }

 private:
  using Place = std::pair<std::string, int>;

  Place in_file(const SourceFile& file, int line) {
    return {profile_.files.try_emplace(printable(file.shown_name()), file.text).first->first, line};
  }

  Place in_header(const std::string& name, int line) {
    const auto file = std::find_if(files_.begin(), files_.end(), [&](const SourceFile& any) {
      return any.name == fs::path(name).filename();
    });
    return file == files_.end() ? Place(printable(name), line) : in_file(*file, line);
  }

  // The characters that agree, in the unbroken run of lines around these two.
  size_t agreement(int own, const Lines& lines, int other) const {
    const auto agrees = [&](int offset) {
      const size_t a = own + offset;
      const size_t b = other + offset;
      return a < source_lines_.size() && b < lines.size() && contains(lines[b], source_lines_[a]);
    };
    size_t length = 0;
    for (const int step : {1, -1}) {
      for (int offset = step == 1 ? 0 : -1; agrees(0) && agrees(offset); offset += step) {
        length += source_lines_[own + offset].size();
      }
    }
    return length;
  }

  Place in_source(int line) {
    size_t best = 20;  // Less may be chance.
    std::optional<std::pair<size_t, int>> where;
    for (size_t file = 0; file < files_.size() && line > 0; ++file) {
      for (size_t other = 0; other < file_lines_[file].size(); ++other) {
        if (const size_t length = agreement(line - 1, file_lines_[file], other); length > best) {
          best = length;
          where = {file, other + 1};
        }
      }
    }
    if (where) {
      return in_file(files_[where->first], where->second);
    }
    const size_t number = unnamed_.try_emplace(source_, unnamed_.size() + 1).first->second;
    return in_file({number == 1 ? unnamed_source : cat(unnamed_source, " ", number), {}, source_},
                   line);
  }

  const std::vector<SourceFile>& files_;
  Profile& profile_;
  std::vector<Lines> file_lines_;
  std::string source_;
  Lines source_lines_;
  std::map<Place, Place> found_;
  std::map<std::string, size_t> unnamed_;
};

bool makes_sense(const WarpRequest& request) {
  const int width = request.width;
  return static_cast<size_t>(request.access) < access_kinds.size() && width >= 1 && width <= 16 &&
         (width & (width - 1)) == 0 &&
         std::count(request.addresses.begin(), request.addresses.end(), WarpRequest::idle) <
             warp_size;
}

bool makes_sense(const LaunchProfile& launch) {
  return std::all_of(launch.local_size.begin(), launch.local_size.end(),
                     [](Count side) { return side >= 1 && side <= gpu::group_items; });
}

}  // namespace

Profile parse_profile_log(const std::string& log, const std::vector<SourceFile>& files) {
  using namespace simulator;
  Profile profile;
  Origins origins(files, profile);
  std::vector<LineProfile> lines;
  std::istringstream in(log);
  for (std::string name; in >> name;) {
    if (name == source_record) {
      origins.use_source(read_record<ProgramSource>(in).text);
    } else if (name == line_record) {
      origins.place(lines.emplace_back(read_record<LineProfile>(in)));
    } else if (name == example_record && !lines.empty()) {
      if (!makes_sense(lines.back().examples.emplace_back(read_record<WarpRequest>(in)))) {
        break;
      }
    } else {
      auto launch = read_record<LaunchProfile>(in);
      if (name != launch_record || !in || !makes_sense(launch)) {
        break;
      }
      launch.kernel = printable(launch.kernel);
      launch.lines = std::exchange(lines, {});
      profile.launches.push_back(std::move(launch));
    }
  }
  return profile;
}

}  // namespace tutor
