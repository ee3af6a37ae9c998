#include "tutor/running/trace.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "tutor/base/text.hpp"

namespace tutor {
namespace {

std::uint64_t to_number(const std::string& text) {
  return std::strtoull(text.c_str(), nullptr, 10);  // A negative one wraps, and casts back.
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool escape = text[i] == '\\' && i + 1 < text.size();
    const char letter = escape ? text[++i] : text[i];
    plain += escape && letter == 'n' ? '\n' : escape && letter == 't' ? '\t' : letter;
  }
  return plain;
}

// Of the calls that `index` lists under `key`, the last before `user`. Null if there is none.
template <class Index, class Key>
const Call* latest(const Trace& trace, const Index& index, const Key& key, const Call& user) {
  const auto listed = index.find(key);
  if (listed == index.end()) {
    return nullptr;
  }
  const auto later =
      std::partition_point(listed->second.begin(), listed->second.end(),
                           [&](size_t i) { return trace.calls[i].position < user.position; });
  return later == listed->second.begin() ? nullptr : &trace.calls[*std::prev(later)];
}

}  // namespace

std::string Call::get(field::Text field) const {
  const auto found = fields.find(field.key);
  return found != fields.end() ? found->second : "";
}

std::uint64_t Call::get(field::Number field) const {
  return to_number(get(field::Text{field.key}));
}

std::vector<std::uint64_t> Call::get(field::Numbers field) const {
  const std::vector<std::string> parts = split(get(field::Text{field.key}), ',');
  std::vector<std::uint64_t> values(parts.size());
  std::transform(parts.begin(), parts.end(), values.begin(), to_number);
  return values;
}

bool Call::lacked_resources() const {
  return status() == CL_OUT_OF_RESOURCES || status() == CL_OUT_OF_HOST_MEMORY ||
         status() == CL_MEM_OBJECT_ALLOCATION_FAILURE || status() == CL_DEVICE_NOT_AVAILABLE;
}

bool Call::is_launch() const {
  return function == "clEnqueueNDRangeKernel" || function == "clEnqueueTask";
}

bool Call::is_release() const {
  return starts_with(function, "clRelease");
}

bool Call::is_question() const {
  return ends_with(function, "Info");
}

bool Call::is_download() const {
  return starts_with(function, "clEnqueueRead") || (get(field::map_flags) & CL_MAP_READ) != 0;
}

bool Call::is_upload() const {
  return starts_with(function, "clEnqueueWrite") || function == "clEnqueueUnmapMemObject";
}

bool Call::makes_image() const {
  return starts_with(function, "clCreateImage");
}

const Call* Trace::first(const std::function<bool(const Call&)>& matches) const {
  const auto call = std::find_if(calls.begin(), calls.end(), matches);
  return call != calls.end() ? &*call : nullptr;
}

const Call* Trace::first_successful(const std::string& function) const {
  return first([&](const Call& call) { return call.function == function && call.succeeded(); });
}

bool Trace::pads_data() const {
  std::set<const Call*> filled;
  for (const Call& call : calls) {
    if (call.function == "clEnqueueFillBuffer") {
      filled.insert(maker(call));
    }
  }
  return any([&](const Call& write) {
    const Call* buffer = write.function == "clEnqueueWriteBuffer" ? maker(write) : nullptr;
    return buffer != nullptr && filled.count(buffer) != 0 &&
           write.get(field::size) < buffer->get(field::size);
  });
}

bool Trace::found_device_full(const Call& call) const {
  const auto is_earlier_launch = [&](const Call& other) {
    return other.position < call.position && other.is_launch() && other.succeeded();
  };
  return call.status() == CL_OUT_OF_RESOURCES ? !any(is_earlier_launch) : call.lacked_resources();
}

const Call* Trace::last_launch() const {
  const auto call = std::find_if(calls.rbegin(), calls.rend(),
                                 [](const Call& any) { return any.is_launch() && !any.failed(); });
  return call != calls.rend() ? &*call : nullptr;
}

const Call* Trace::maker(const Call& user, field::Number field) const {
  return latest(*this, makers, user.get(field), user);
}

std::string Trace::kernel_name(const Call& launch) const {
  const Call* kernel = maker(launch);
  return kernel != nullptr ? kernel->get(field::name) : "";
}

const Call* Trace::at(std::uint64_t position) const {
  const auto call = std::partition_point(calls.begin(), calls.end(),
                                         [&](const Call& any) { return any.position < position; });
  return call != calls.end() && call->position == position ? &*call : nullptr;
}

std::string Trace::source_of(const Call& user) const {
  const Call* made = maker(user);
  return made == nullptr            ? ""
         : made->has(field::source) ? made->get(field::source)
                                    : source_of(*made);
}

std::vector<Parameter> Trace::parameters(const Call& user) const {
  const Call* kernel = maker(user);
  std::vector<Parameter> list;
  for (const std::string& text :
       split(kernel != nullptr ? kernel->get(field::parameters) : "", ';')) {
    const size_t space = text.rfind(' ');
    const Call* set =
        latest(*this, setters,
               std::pair<std::uint64_t, std::uint64_t>(user.get(field::object), list.size()), user);
    list.push_back({list.size(), text.substr(0, space), text.substr(space + 1),
                    set != nullptr && set->position > kernel->position ? set : nullptr});
  }
  return list;
}

Parameter Trace::parameter(const Call& setter) const {
  const std::vector<Parameter> list = parameters(setter);
  const size_t index = setter.get(field::index);
  return index < list.size() ? list[index] : Parameter{index};
}

Trace parse_trace(const std::string& text, size_t most_calls) {
  std::map<std::uint64_t, Call> calls;
  for (const std::string& line : split(text, '\n')) {
    const std::uint64_t position = to_number(line);
    if (position == 0 || position > most_calls) {
      continue;
    }
    for (const std::string& field : split(line, '\t')) {
      if (const size_t equals = field.find('='); equals != std::string::npos) {
        calls[position].fields[field.substr(0, equals)] = unescaped(field.substr(equals + 1));
      }
    }
  }
  Trace trace;
  for (auto& [position, call] : calls) {
    call.position = position;
    call.function = call.get(field::function);
    if (call.get(field::made) != 0) {
      trace.makers[call.get(field::made)].push_back(trace.calls.size());
    } else if (call.function == "clSetKernelArg" && call.succeeded()) {
      trace.setters[{call.get(field::object), call.get(field::index)}].push_back(
          trace.calls.size());
    }
    trace.calls.push_back(std::move(call));
  }
  trace.is_complete = calls.count(most_calls) == 0;
  return trace;
}

Trace read_trace(const fs::path& folder, size_t most_calls) {
  const size_t longest = 1000 * most_calls;
  const std::optional<std::string> calls = read_untrusted(folder / protocol::trace_file, longest);
  Trace trace = calls ? parse_trace(*calls, most_calls) : Trace();
  trace.is_complete = trace.is_complete && calls->size() < longest;
  return trace;
}

std::string sizes_text(const std::vector<std::uint64_t>& sizes) {
  std::string text;
  for (const std::uint64_t size : sizes) {
    text += cat(text.empty() ? "" : "x", size);
  }
  return text;
}

}  // namespace tutor
