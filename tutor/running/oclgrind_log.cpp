#include "tutor/running/oclgrind_log.hpp"

#include <algorithm>
#include <cstdlib>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

int small_number(const std::string& text) {
  return static_cast<int>(std::clamp(std::strtol(text.c_str(), nullptr, 10), 0L, 1L << 24));
}

void add_line(KernelError& error, const std::string& line) {
  error.text += line + "\n";
  const bool is_copy = contains(line, " entity: ") && !contains(line, "Global(");
  const bool starts_access =
      is_copy || contains(line, "Global(") || starts_with(line, "Previous work-items");
  if (starts_access && (error.accesses.back().line != 0 || error.accesses.back().is_group_copy)) {
    error.accesses.emplace_back();
  }
  Access& access = error.accesses.back();
  if (starts_with(line, "Kernel:")) {
    error.kernel = trim(line.substr(7));
  } else if (starts_access) {
    access.is_group_copy = is_copy;
    const std::vector<std::string> parts = split(between(line, "Global(", ")"), ',');
    for (size_t i = 0; i < std::min(parts.size(), access.global_id.size()); ++i) {
      access.global_id[i] = std::strtoull(parts[i].c_str(), nullptr, 10);
    }
  } else if (starts_with(line, "At line ") && access.line == 0) {
    access.line = small_number(line.substr(8));
    access.column = small_number(between(line, "(column ", ")"));
    access.file = between(line + "\n", ") of ", ":\n");
  } else if (contains(line, "!dbg")) {
    access.loads_vector = contains(line, "load <");
    access.is_atomic =
        contains(line, "call ") && (contains(line, "atomic_") || contains(line, "atom_"));
    access.is_compare_and_swap = access.is_atomic && contains(line, "cmpxchg");
  }
}

// The one place that knows Oclgrind's wording.
void classify(KernelError& error) {
  using Type = KernelError::Type;
  using Space = KernelError::Space;
  const auto says = [&](const char* words) { return contains(error.heading, words); };
  const bool is_about_image = contains(error.text, "image channel data type");
  for (const auto& [words, type] :
       {std::pair("to read-only", Type::against_flags),
        {"from write-only", Type::against_flags},
        {"mapped", Type::still_mapped},
        {"divergence", Type::divergence},
        {"FATAL ERROR", is_about_image ? Type::wrong_image_function : Type::gave_up},
        {"data race", Type::race},
        {"Invalid read of", Type::bad_address},
        {"Invalid write of", Type::bad_address},
        {"exceeds static array size", Type::array_index},
        {"not aligned", Type::misaligned},
        {"Unaligned", Type::misaligned}}) {
    error.type = error.type == Type::other && says(words) ? type : error.type;
  }
  error.space = says("local memory")     ? Space::local
                : says("private memory") ? Space::private_memory
                                         : Space::global;
  error.writes = says("Invalid write") || says("Write-write");
  if (error.accesses.front().is_atomic != error.accesses.back().is_atomic) {
    error.writes = contains(error.text, "\nstore ");  // An atomic does both, so the other decides.
  }
  error.bytes = small_number(between(error.heading, "size ", " "));
  error.reached = between(error.text, "Only ", " executed");
  // The top 16 bits of an address number the buffer, so a negative offset shows as a huge one.
  const std::uint64_t address =
      std::strtoull(between(error.heading + "\n", "address ", "\n").c_str(), nullptr, 16);
  error.offset = static_cast<std::int64_t>(address << 16) / (1 << 16);
}

KernelError error_at(const simulator::Site& site, KernelError::Type type, bool writes,
                     std::vector<Access> accesses) {
  KernelError error;
  error.type = type;
  error.writes = writes;
  error.kernel = site.kernel;
  error.launch = site.launch;
  error.accesses = std::move(accesses);
  return error;
}

}  // namespace

std::vector<KernelError> errors_among(const std::vector<simulator::Event>& events) {
  std::vector<KernelError> errors;
  for (const simulator::Event& any : events) {
    if (const auto* message = std::get_if<simulator::event::Message>(&any)) {
      for (KernelError& error : parse_oclgrind_log(message->text)) {
        error.launch = message->launch;
        errors.push_back(std::move(error));
      }
    } else if (const auto* race = std::get_if<simulator::event::Race>(&any)) {
      errors.push_back(error_at(race->site, KernelError::Type::race, race->both_write,
                                {race->accesses.begin(), race->accesses.end()}));
      errors.back().space = race->is_local ? KernelError::Space::local : KernelError::Space::global;
    } else if (const auto* forbidden = std::get_if<simulator::event::ForbiddenAccess>(&any)) {
      errors.push_back(error_at(forbidden->site, KernelError::Type::against_flags,
                                forbidden->writes, {forbidden->access}));
    }
  }
  return errors;
}

std::vector<KernelError> parse_oclgrind_log(const std::string& log) {
  std::vector<KernelError> errors;
  bool in_error = false;
  for (const std::string& line : split(log, '\n')) {
    if (line.empty()) {
      in_error = false;
    } else if (in_error) {
      add_line(errors.back(), trim(line));
    } else if (line[0] != '\t') {
      errors.emplace_back().heading = trim(line);
      errors.back().accesses.resize(1);
      in_error = true;
    }
  }
  std::for_each(errors.begin(), errors.end(), classify);
  return errors;
}

}  // namespace tutor
