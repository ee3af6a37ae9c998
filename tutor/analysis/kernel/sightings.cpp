#include "tutor/analysis/kernel/sightings.hpp"

#include <algorithm>

#include "tutor/analysis/kernel/kernel.hpp"
#include "tutor/analysis/kernel/kernel_source.hpp"

namespace tutor {
namespace {

Finding wrong_fence(const std::string& space, const std::string& flag) {
  return {Kind::data_race,
          Cause::wrong_fence,
          {},
          cat("Work-items share ", space, " memory across this barrier, but its flags lack ", flag,
              "."),
          {"A barrier makes writes visible only in the memory that its flags name. Join two flags "
           "with |."}};
}

std::optional<Finding> fault_of(const Sighting& sighting) {
  switch (sighting.what) {
    case Sight::no_local_fence:
      return wrong_fence("local", "CLK_LOCAL_MEM_FENCE");
    case Sight::no_global_fence:
      return wrong_fence("global", "CLK_GLOBAL_MEM_FENCE");
    case Sight::linear_integer_read:
    case Sight::unsuited_sampler:
      return Finding{
          Kind::image_misuse,
          sighting.what == Sight::unsuited_sampler ? Cause::unsuited_sampler
                                                   : Cause::linear_integer_read,
          {},
          sighting.text + ", and OpenCL leaves the result undefined.",
          {"Integer coordinates need CLK_FILTER_NEAREST and CLK_NORMALIZED_COORDS_FALSE. Linear "
           "filtering needs read_imagef and float coordinates, and repeating needs normalised "
           "ones."}};
    default:
      return std::nullopt;
  }
}

std::optional<Finding> mishap_of(const Sighting& step) {
  const std::string text = step.text.substr(0, 200);
  switch (step.what) {
    case Sight::unwritten_variable:
      return Finding{
          Kind::wrong_output,
          Cause::uninitialised_variable,
          {},
          cat("The kernel uses ", text.empty() ? "a variable" : text,
              " before giving it a value. OpenCL does not promise that it starts at 0.")};
    case Sight::unwritten_local:
      return Finding{Kind::wrong_output,
                     Cause::unwritten_local,
                     {},
                     "The kernel reads local memory here before anything has written it. It does "
                     "not start at 0: it holds whatever the last work-group left."};
    case Sight::overflow:
      return Finding{
          Kind::wrong_output,
          Cause::overflow,
          {},
          cat("A number overflows here: ", text,
              ". Compute in a wider type, and narrow the result with a _sat conversion.")};
    case Sight::not_a_number:
      return Finding{Kind::wrong_output, Cause::not_a_number, {}, cat("Here ", text, ".")};
    default:
      return std::nullopt;
  }
}

}  // namespace

bool saw(const Record& run, Sight what) {
  return std::any_of(run.sightings.begin(), run.sightings.end(),
                     [&](const Sighting& sighting) { return sighting.what == what; });
}

std::string kernel_source(const Record& run, const std::string& kernel) {
  for (const Sighting& sighting : run.sightings) {
    if (sighting.what == Sight::source && sighting.kernel == kernel) {
      return sighting.text;
    }
  }
  const Call* launch = launch_of(run.trace, kernel);
  return launch != nullptr ? run.trace.source_of(*launch) : run.sources.kernel.text;
}

Location locate(const Record& run, const Sighting& sighting) {
  return locate_kernel_line(run.sources, kernel_source(run, sighting.kernel), sighting.file,
                            sighting.line, sighting.column);
}

Findings find_sighted_faults(const Record& run) {
  Findings findings;
  for (const Sighting& sighting : run.sightings) {
    std::optional<Finding> fault = fault_of(sighting);
    if (fault && std::none_of(findings.begin(), findings.end(), [&](const Finding& earlier) {
          return earlier.message == fault->message;
        })) {
      fault->where = locate(run, sighting);
      findings.push_back(*fault);
    }
  }
  return findings;
}

double busiest_share(const Record& run) {
  double busiest = 0;
  double all = 0;
  for (const Sighting& launch : run.sightings) {
    if (launch.what == Sight::launch) {
      busiest += launch.offset;
      all += launch.size;
    }
  }
  return all == 0 ? 0 : busiest / all;
}

std::vector<Story> stories_of(const Record& run) {
  std::vector<Story> stories;
  std::vector<Sighting> steps;
  for (const Sighting& sighting : run.sightings) {
    if (sighting.what == Sight::write) {
      stories.push_back({steps, sighting});
      steps.clear();
    } else if (sighting.what >= Sight::read) {
      steps.push_back(sighting);
    }
  }
  return stories;
}

const std::string* contents_for(const Record& run, const Sighting& read) {
  const auto upload =
      std::find_if(run.sightings.rbegin(), run.sightings.rend(), [&](const Sighting& any) {
        return any.what == Sight::upload && any.buffer == read.buffer && any.launch <= read.launch;
      });
  return upload != run.sightings.rend() ? &upload->text : nullptr;
}

std::optional<Finding> find_mishap(const Record& run, const Story& story) {
  for (const Sighting& step : story.steps) {
    if (std::optional<Finding> mishap = mishap_of(step)) {
      mishap->where = locate(run, step);
      return mishap;
    }
  }
  return std::nullopt;
}

}  // namespace tutor
