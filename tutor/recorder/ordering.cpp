#include "tutor/recorder/ordering.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace tutor::recorder {

REAL(clFinish);

namespace {

// For each queue, how many of its commands come no later than some point.
using Progress = std::map<cl_command_queue, long>;

struct HeldRead {
  cl_command_queue queue;
  long position;
  HostBytes destination;
  std::function<void()> deliver;
};

struct State {
  std::mutex mutex;
  std::map<cl_command_queue, Progress> queues;  // At each queue's last command.
  std::map<cl_event, Progress> events;
  Progress waited_for;  // By the host, so it comes before every command from now on.
  std::list<HeldRead> held;
};

// Never destroyed: a program's static objects may call OpenCL after ours would be gone.
State& state() {
  static auto* const instance = new State;
  return *instance;
}

// The mutex must be held.
void deliver_if(const std::function<bool(const HeldRead&)>& is_due) {
  state().held.remove_if([&](const HeldRead& read) {
    const bool due = is_due(read);
    if (due) {
      read.deliver();
    }
    return due;
  });
}

void advance(Progress& progress, const Progress& to) {
  for (const auto& [queue, position] : to) {
    progress[queue] = std::max(progress[queue], position);
  }
}

// Each queue and its position, all separated by commas.
std::string progress_text(const Progress& progress) {
  std::string text;
  for (const auto& [queue, position] : progress) {
    text += std::to_string(reinterpret_cast<std::uintptr_t>(queue)) + "," +
            std::to_string(position) + ",";
  }
  return text;
}

void deliver_up_to(Progress progress) {
  advance(state().waited_for, progress);
  deliver_if([&](const HeldRead& read) { return read.position <= progress[read.queue]; });
}

void event_is_complete(cl_event event) {
  const std::lock_guard lock(state().mutex);
  deliver_up_to(state().events[event]);
}

struct Callback {
  void(CL_CALLBACK* function)(cl_event, cl_int, void*);
  void* data;
};

void CL_CALLBACK deliver_then_call(cl_event event, cl_int status, void* data) {
  const std::unique_ptr<Callback> callback(static_cast<Callback*>(data));
  event_is_complete(event);
  callback->function(event, status, callback->data);
}

}  // namespace

cl_int enqueue(Call& call, const Slot& slot, const std::function<cl_int()>& real,
               const std::function<void()>& delivery, HostBytes destination) {
  return call.make([&] {
    const cl_int status = real();
    if (status != CL_SUCCESS) {
      return status;
    }
    const std::lock_guard lock(state().mutex);
    Progress& progress = state().queues[slot.queue];
    advance(progress, state().waited_for);
    for (cl_uint i = 0; i < slot.wait_count; ++i) {
      advance(progress, state().events[slot.wait_list[i]]);
    }
    call.note("queue", slot.queue).note("follows", progress_text(progress));
    call.note("turn", ++progress[slot.queue]);
    if (slot.event != nullptr) {
      state().events[*slot.event] = progress;
      call.note("event", *slot.event);
    }
    if (delivery) {
      state().held.push_back({slot.queue, progress[slot.queue], destination, delivery});
    }
    if (slot.blocking) {
      deliver_up_to(progress);
    }
    return status;
  });
}

bool holds_back(cl_command_queue queue) {
  cl_command_queue_properties properties = 0;
  clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof(properties), &properties, nullptr);
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

void deliver_reads_into(HostBytes source) {
  const auto starts_in = [](HostBytes inner, HostBytes outer) {
    return inner.start >= outer.start &&
           inner.start < static_cast<const char*>(outer.start) + outer.size;
  };
  const auto overlaps = [&](const HeldRead& read) {
    return starts_in(read.destination, source) || starts_in(source, read.destination);
  };
  std::unique_lock lock(state().mutex);
  const auto read = std::find_if(state().held.begin(), state().held.end(), overlaps);
  if (read != state().held.end()) {
    cl_command_queue queue = read->queue;
    lock.unlock();  // A callback may need it before the queue can finish.
    __real_clFinish(queue);
    lock.lock();
    deliver_if([&](const HeldRead& other) { return other.queue == queue && overlaps(other); });
  }
}

WRAP(cl_int, clFinish)(cl_command_queue queue) {
  std::unique_lock lock(state().mutex);
  const Progress progress = state().queues[queue];
  lock.unlock();
  return Call("clFinish").make([&] {
    const cl_int status = __real_clFinish(queue);
    lock.lock();
    deliver_up_to(progress);
    return status;
  });
}

WRAP(cl_int, clWaitForEvents)(cl_uint count, const cl_event* events) {
  return Call("clWaitForEvents").make([&] {
    const cl_int status = __real_clWaitForEvents(count, events);
    std::for_each_n(events, status == CL_SUCCESS ? count : 0, event_is_complete);
    return status;
  });
}

WRAP(cl_int, clGetEventInfo)
(cl_event event, cl_event_info question, size_t room, void* answer, size_t* size) {
  const cl_int status = __real_clGetEventInfo(event, question, room, answer, size);
  if (status == CL_SUCCESS && question == CL_EVENT_COMMAND_EXECUTION_STATUS && answer != nullptr &&
      *static_cast<cl_int*>(answer) == CL_COMPLETE) {
    event_is_complete(event);
  }
  return query("clGetEventInfo", status);
}

WRAP(cl_int, clGetEventProfilingInfo)
(cl_event event, cl_profiling_info question, size_t room, void* answer, size_t* size) {
  return query("clGetEventProfilingInfo",
               __real_clGetEventProfilingInfo(event, question, room, answer, size));
}

WRAP(cl_int, clSetEventCallback)
(cl_event event, cl_int when, void(CL_CALLBACK* function)(cl_event, cl_int, void*), void* data) {
  return Call("clSetEventCallback").make([&] {
    if (when != CL_COMPLETE || function == nullptr) {
      return __real_clSetEventCallback(event, when, function, data);
    }
    return __real_clSetEventCallback(event, when, deliver_then_call, new Callback{function, data});
  });
}

}  // namespace tutor::recorder
