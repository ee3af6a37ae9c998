#include "tutor/probes/recorder/ordering.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "tutor/probes/recorder/files.hpp"

namespace tutor::recorder {

namespace {

// For each lane, how many of its commands come no later than some point.
using Progress = std::map<size_t, size_t>;

struct Queue {
  std::vector<size_t> lanes;
  Progress all;      // At the end of every command so far.
  Progress barrier;  // At its last barrier.
};

struct Event {
  cl_command_queue queue = nullptr;
  Progress progress;
  int references = 1;  // The program's.
};

struct HeldRead {
  cl_command_queue queue;
  size_t lane, position;
  HostBytes destination;
  std::function<void()> deliver;

  bool fills(HostBytes bytes) const {
    return destination.start != nullptr && destination.overlaps(bytes);
  }
};

struct State {
  std::mutex mutex;
  std::map<cl_command_queue, Queue> queues;
  std::map<cl_event, Event> events;
  Progress lengths;
  Progress flushed;
  Progress waited_for;  // By the host, so it comes before every command from now on.
  std::list<HeldRead> held;
};

State& state() {
  return lasting<State>();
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
  for (const auto& [lane, position] : to) {
    progress[lane] = std::max(progress[lane], position);
  }
}

void note_progress(Call& call, field::Numbers field, const Progress& progress) {
  std::vector<size_t> pairs;
  for (const auto& [lane, position] : progress) {
    pairs.insert(pairs.end(), {lane, position});
  }
  call.note(field, pairs.data(), pairs.size());
}

void flush(cl_command_queue queue) {
  for (const size_t lane : state().queues[queue].lanes) {
    state().flushed[lane] = state().lengths[lane];
  }
}

void deliver_up_to(Progress progress) {
  advance(state().waited_for, progress);
  advance(state().flushed, progress);
  deliver_if([&](const HeldRead& read) { return read.position <= progress[read.lane]; });
}

// A wait flushes its own queue, but none that this one waits for (OpenCL 1.2, section 5.13).
void wait_for(Call& call, const Progress& progress) {
  for (const auto& [lane, position] : progress) {
    if (position > state().flushed[lane]) {
      note_progress(call, field::unflushed, {{lane, position}});
      break;
    }
  }
  deliver_up_to(progress);
}

void event_is_complete(cl_event event) {
  const std::lock_guard lock(state().mutex);
  deliver_up_to(state().events[event].progress);
}

bool is_in_order(cl_command_queue queue) {
  cl_command_queue_properties properties = 0;
  clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof(properties), &properties, nullptr);
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

// All that has ended before the command starts.
Progress progress_before(const Slot& slot) {
  const Queue& queue = state().queues[slot.queue];
  const bool follows_all =
      is_in_order(slot.queue) || (slot.role != Slot::Role::command && slot.wait_count == 0);
  Progress progress = follows_all ? queue.all : queue.barrier;
  advance(progress, state().waited_for);
  for (cl_uint i = 0; i < slot.wait_count; ++i) {
    advance(progress, state().events[slot.wait_list[i]].progress);
  }
  return progress;
}

// One whose last command has ended by then, or else a new one.
size_t lane_for(Queue& queue, Progress before) {
  for (const size_t lane : queue.lanes) {
    if (before[lane] == state().lengths[lane]) {
      return lane;
    }
  }
  return queue.lanes.emplace_back(state().lengths.size() + 1);
}

void note_wait_list(Call& call, cl_uint count, const cl_event* events) {
  if (has_user_events()) {
    call.note(field::wait_list, reinterpret_cast<const size_t*>(events), count);
  }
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
  note_wait_list(call, slot.wait_count, slot.wait_list);
  return call.make([&] {
    const cl_int status = real();
    if (status != CL_SUCCESS || (is_observing() && !call.is_recorded())) {
      return status;
    }
    const std::lock_guard lock(state().mutex);
    Queue& queue = state().queues[slot.queue];
    Progress progress = progress_before(slot);
    const size_t lane = lane_for(queue, progress);
    note_progress(call, field::follows, progress);
    note_progress(call, field::waited, state().waited_for);
    progress[lane] = ++state().lengths[lane];
    call.note(field::queue, slot.queue).note(field::lane, lane).note(field::turn, progress[lane]);
    advance(queue.all, progress);
    if (slot.role == Slot::Role::barrier) {
      advance(queue.barrier, progress);
    }
    if (slot.event != nullptr) {
      state().events[*slot.event] = {slot.queue, progress};
      call.note(field::event, *slot.event);
    }
    if (delivery) {
      state().held.push_back({slot.queue, lane, progress[lane], destination, delivery});
    }
    if (slot.blocking) {
      flush(slot.queue);
      wait_for(call, progress);
    }
    return status;
  });
}

cl_command_queue begin_queue(cl_command_queue queue) {
  const std::lock_guard lock(state().mutex);
  state().queues.erase(queue);
  return queue;
}

void note_flush(cl_command_queue queue) {
  const std::lock_guard lock(state().mutex);
  flush(queue);
}

void note_finish(cl_command_queue queue) {
  const std::lock_guard lock(state().mutex);
  deliver_up_to(state().queues[queue].all);
}

void deliver_reads_into(HostBytes source) {
  const auto overlaps = [&](const HeldRead& read) { return read.fills(source); };
  std::unique_lock lock(state().mutex);
  const auto read = std::find_if(state().held.begin(), state().held.end(), overlaps);
  if (read != state().held.end()) {
    cl_command_queue queue = read->queue;
    lock.unlock();  // A callback may need it before the queue can finish.
    REAL(clFinish)(queue);
    lock.lock();
    deliver_if([&](const HeldRead& other) { return other.queue == queue && overlaps(other); });
  }
}

bool awaits_read(HostBytes source) {
  const std::lock_guard lock(state().mutex);
  return std::any_of(state().held.begin(), state().held.end(),
                     [&](const HeldRead& read) { return read.fills(source); });
}

WRAP(cl_int, clFlush)(cl_command_queue queue) {
  note_flush(queue);
  return Call("clFlush").make([&] { return REAL(clFlush)(queue); });
}

WRAP(cl_int, clFinish)(cl_command_queue queue) {
  std::unique_lock lock(state().mutex);
  const Progress progress = state().queues[queue].all;
  flush(queue);
  lock.unlock();
  Call call("clFinish");
  return call.note(field::object, queue).make([&] {
    const cl_int status = REAL(clFinish)(queue);
    lock.lock();
    wait_for(call, progress);
    return status;
  });
}

WRAP(cl_int, clWaitForEvents)(cl_uint count, const cl_event* events) {
  Call call("clWaitForEvents");
  note_wait_list(call, count, events);
  return call.make([&] {
    const cl_int status = REAL(clWaitForEvents)(count, events);
    const std::lock_guard lock(state().mutex);
    Progress progress;
    for (cl_uint i = 0; status == CL_SUCCESS && i < count; ++i) {
      const Event& event = state().events[events[i]];
      flush(event.queue);
      advance(progress, event.progress);
    }
    wait_for(call, progress);
    return status;
  });
}

namespace {

// Returns how many there now are. Only a command's event is counted.
int count_event_reference(cl_event event, int change) {
  const std::lock_guard lock(state().mutex);
  const auto known = state().events.find(event);
  return known != state().events.end() ? known->second.references += change : 1;
}

// A question is otherwise on record only if it fails, and this one may crash, or go well by luck.
void note_if_released(const char* function, cl_event event) {
  if (count_event_reference(event, 0) == 0 && !has_user_events()) {
    Call(function).note(field::object, event).note(field::status, std::uint64_t{CL_SUCCESS}).save();
  }
}

}  // namespace

WRAP(cl_int, clRetainEvent)(cl_event event) {
  count_event_reference(event, 1);
  return Call("clRetainEvent").note(field::object, event).make([&] {
    return REAL(clRetainEvent)(event);
  });
}

WRAP(cl_int, clReleaseEvent)(cl_event event) {
  count_event_reference(event, -1);
  return Call("clReleaseEvent").note(field::object, event).make([&] {
    return REAL(clReleaseEvent)(event);
  });
}

WRAP(cl_int, clGetEventInfo)
(cl_event event, cl_event_info question, size_t room, void* answer, size_t* size) {
  note_if_released("clGetEventInfo", event);
  const cl_int status = QUERY(clGetEventInfo, event, question);
  if (status == CL_SUCCESS && question == CL_EVENT_COMMAND_EXECUTION_STATUS && answer != nullptr &&
      *static_cast<cl_int*>(answer) == CL_COMPLETE) {
    event_is_complete(event);
  }
  return status;
}

WRAP(cl_int, clGetEventProfilingInfo)
(cl_event event, cl_profiling_info question, size_t room, void* answer, size_t* size) {
  note_if_released("clGetEventProfilingInfo", event);
  return QUERY(clGetEventProfilingInfo, event, question);
}

WRAP(cl_int, clSetEventCallback)
(cl_event event, cl_int when, void(CL_CALLBACK* function)(cl_event, cl_int, void*), void* data) {
  count_event_reference(event, 1);  // The callback may ask about it after its release.
  return Call("clSetEventCallback").note(field::object, event).make([&] {
    if (when != CL_COMPLETE || function == nullptr) {
      return REAL(clSetEventCallback)(event, when, function, data);
    }
    return REAL(clSetEventCallback)(event, when, deliver_then_call, new Callback{function, data});
  });
}

}  // namespace tutor::recorder
