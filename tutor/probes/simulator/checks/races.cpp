// Finds data races in replayed launches. Oclgrind's own detector would not do for those: it keeps
// some 50 bytes for each byte of every buffer, and its time grows with the square of the races.
#include <set>
#include <unordered_map>

#include "tutor/probes/simulator/checks/check.hpp"

namespace tutor::simulator {
namespace {

class RaceCheck : public Check {
 public:
  using Check::Check;

  void kernelBegin(const oclgrind::KernelInvocation* invocation) override {
    Check::kernelBegin(invocation);
    global_ = {};
    users_.resize(1);
  }

  void workGroupBegin(const WorkGroup*) override {
    local_ = {};
    group_start_ = global_.fence = local_.fence = users_.size();
    last_user_ = {};
  }

  void workGroupBarrier(const WorkGroup*, uint32_t flags) override {
    if ((flags & CLK_LOCAL_MEM_FENCE) != 0) {
      local_.fence = users_.size();
    }
    if ((flags & CLK_GLOBAL_MEM_FENCE) != 0) {
      global_.fence = users_.size();
    }
    last_user_ = {};
  }

 private:
  // One work-item, or a group's copy, at one instruction. They are numbered in the order of time.
  struct User {
    ItemId id = {};
    Value instruction = nullptr;  // Null for a copy.

    bool is_same_entity(const User& other) const {
      return id == other.id && (instruction == nullptr) == (other.instruction == nullptr);
    }
  };
  using UserNumber = std::uint32_t;  // 0 is nobody.

  // Work-items run one after another, so the first user of each kind stands for the later ones.
  struct Byte {
    UserNumber reader = 0, writer = 0, atomic = 0;
    std::uint8_t written = 0;
  };

  struct Shadow {
    std::unordered_map<size_t, std::array<Byte, 4>> words;
    UserNumber fence = 0;  // This group's users before it are ordered before those after it.
  };

  UserNumber number_for(const MemoryAccess& access) {
    const User user = {access.item_id(), access.instruction()};
    UserNumber& known = last_user_[user.instruction];
    if (known == 0 || users_[known].id != user.id) {
      known = users_.size();
      users_.push_back(user);
    }
    return known;
  }

  // Whether nothing orders that user before the present group's next access.
  bool is_open(const Shadow& shadow, UserNumber user) const {
    return user != 0 && (user < group_start_ || user >= shadow.fence);
  }

  bool races(const Shadow& shadow, UserNumber earlier, UserNumber now) const {
    return is_open(shadow, earlier) &&
           (earlier < group_start_ || !users_[earlier].is_same_entity(users_[now]));
  }

  void accessed(const MemoryAccess& access) override {
    const bool is_local = access.is_in(oclgrind::AddrSpaceLocal);
    if (access.is_in(oclgrind::AddrSpacePrivate)) {
      return;
    }
    Shadow& shadow = is_local ? local_ : global_;
    const UserNumber now = number_for(access);
    Byte* word = nullptr;
    for (size_t i = 0, address = access.address; i < access.size; ++i, ++address) {
      word = word == nullptr || address % 4 == 0 ? shadow.words[address / 4].data() : word;
      Byte& byte = word[address % 4];
      const bool writes = access.writes || access.is_atomic;
      // As in Oclgrind, two plain stores of one value are no race.
      const bool repeats_value = access.stored != nullptr && byte.written == access.stored[i];
      if (!repeats_value && races(shadow, byte.writer, now)) {
        report_race(now, byte.writer, is_local, writes);
      }
      if (writes && races(shadow, byte.reader, now)) {
        report_race(byte.reader, now, is_local, false);
      }
      if (!access.is_atomic && races(shadow, byte.atomic, now)) {
        report_race(now, byte.atomic, is_local, writes);
      }
      UserNumber& kept = access.is_atomic ? byte.atomic : writes ? byte.writer : byte.reader;
      kept = is_open(shadow, kept) ? kept : now;
      byte.written = access.stored != nullptr ? access.stored[i] : byte.written;
    }
  }

  void report_race(UserNumber first, UserNumber second, bool is_local, bool both_write) {
    if (reported_.insert(std::minmax(users_[first].instruction, users_[second].instruction))
            .second) {
      report(event::Race{site(),
                         is_local,
                         both_write,
                         {describe(users_[first].id, users_[first].instruction),
                          describe(users_[second].id, users_[second].instruction)}});
    }
  }

  Shadow global_, local_;
  std::vector<User> users_;
  std::unordered_map<Value, UserNumber> last_user_;  // Of each instruction, since the last barrier.
  UserNumber group_start_ = 0;
  std::set<std::pair<Value, Value>> reported_;
};

}  // namespace

std::unique_ptr<oclgrind::Plugin> make_race_check(const oclgrind::Context* context) {
  return std::make_unique<RaceCheck>(context);
}

}  // namespace tutor::simulator
