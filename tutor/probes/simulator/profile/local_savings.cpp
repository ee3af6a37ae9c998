#include "tutor/probes/simulator/profile/local_savings.hpp"

#include <algorithm>

namespace tutor::simulator {
namespace {

constexpr size_t register_count = 255;

// Whether `holds` is true of the two addresses of each lane that is active in `own`. The compiler
// can know that only of addresses that differ by a constant.
template <class Test>
bool always(const Request& own, const Request& other, Test holds) {
  return own.site->variables == other.site->variables && own.lanes.width == other.lanes.width &&
         std::equal(own.lanes.addresses.begin(), own.lanes.addresses.end(),
                    other.lanes.addresses.begin(),
                    [&](Count a, Count b) { return a == WarpRequest::idle || holds(a, b); });
}

// Whether `upper` moves the second halves of the aligned blocks that `lower` begins.
bool continues(const Request& lower, const Request& upper) {
  const int width = lower.lanes.width;
  return always(lower, upper, [&](Count low, Count high) {
    return low % (2 * width) == 0 && high == low + width;
  });
}

void join_with_later(std::vector<Request>& requests, size_t i) {
  Request& own = requests[i];
  for (size_t j = i + 1; j < std::min(requests.size(), i + register_count); ++j) {
    const Request& other = requests[j];
    if (other.lanes.access != own.lanes.access) {
      if (uses_banks(other.lanes.access)) {
        return;
      }
    } else if (const bool leads = continues(own, other); leads || continues(other, own)) {
      own.lanes = leads ? own.lanes : other.lanes;
      own.lanes.width *= 2;
      requests.erase(requests.begin() + j);
      return;
    }
  }
}

}  // namespace

void Registers::drop_known_loads(std::vector<Request>& requests) {
  size_t kept = 0;
  for (const Request& request : requests) {
    const AccessType access = request.lanes.access;
    if (access == AccessType::local_store || access == AccessType::local_atomic) {
      forget();
    } else if (access == AccessType::local_load && !request.site->is_volatile) {
      if (std::any_of(loads_.begin(), loads_.end(), [&](const Request& earlier) {
            return earlier.site != request.site && always(request, earlier, std::equal_to());
          })) {
        continue;
      }
      loads_.push_back(request);
      if (loads_.size() > register_count) {
        loads_.pop_front();
      }
    }
    requests[kept++] = request;
  }
  requests.resize(kept);
}

void join_local_neighbours(std::vector<Request>& requests) {
  for (int width = 1; width < 16; width *= 2) {
    for (size_t i = 0; i < requests.size(); ++i) {
      const Request& own = requests[i];
      if (uses_banks(own.lanes.access) && own.lanes.width == width && own.in_declared_array &&
          !own.site->is_volatile) {
        join_with_later(requests, i);
      }
    }
  }
}

}  // namespace tutor::simulator
