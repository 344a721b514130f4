#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/dispatch/alarms.hpp"
#include "server/replay/stored_sessions.hpp"
#include "server/session/run_clock.hpp"
#include "server/session/session.hpp"

namespace gridstep::server {

/// The sessions of one thread. It wakes those that are due, rebuilds those that are asked for, and
/// lets deserted ones go. Its public functions may be called from any thread.
class Shard {
 public:
  Shard(Executor& executor, const Services& services);

  void create(const std::string& id, proto::Create request, Grant grant, const CallPtr& call);
  void join(proto::Join request, Grant grant, const CallPtr& call);
  /// A request that is not `urgent` is deferred.
  void handle(const std::string& id, proto::SessionRequest request, bool urgent,
              const CallPtr& call);
  void drop(std::string id, std::shared_ptr<Client> client);
  /// Calls `then`, on any thread, once the store has all that the session's clients have seen.
  void checkpoint(std::string id, Task then);
  /// Deletes the session if it is not in memory, and has not been used since `time`.
  void expire(std::string id, std::int64_t time);

  Instant now() const { return executor_.now(); }

 private:
  struct Resident {
    std::unique_ptr<Session> session;
    Alarm alarm;
    std::optional<Tick> deserted_since;
    bool run_is_posted = false;
    Quota::Slot slot;
  };
  struct WaitingJoin {
    proto::Join request;
    Grant grant;
    CallPtr call;
    Instant since;
  };
  struct Loading {
    Quota::Slot slot;
    std::vector<WaitingJoin> joins;
  };

  /// Wraps a client's request to a session, so that the client is told if it is refused.
  Task answering(std::string id, CallPtr call, Task task);
  /// For work that may be heavy. The thread does one such task between two looks at its sockets and
  /// its alarm, so however many wait, a tick is late by one of them at most.
  void defer(Task task);
  void run_deferred();
  Session* find(const std::string& id);
  Session& admit(SessionParts parts, Quota::Slot slot);
  void join_anywhere(const WaitingJoin& join);
  void join_resident(Session& session, const WaitingJoin& join);
  /// Returns what to call, from any thread, with the session's parts.
  std::function<void(const Rebuilt&)> begin_loading(const std::string& id, WaitingJoin first);
  void finish_loading(const std::string& id, const Rebuilt& rebuilt);

  /// Call after anything that may have changed when the session is due. It may remove the session.
  void schedule(const std::string& id);
  void schedule(Resident& resident);
  void run_soon(Resident& resident);
  void set_alarm();
  /// Runs the sessions that are due by `tick`.
  void ring(Tick tick);

  Executor& executor_;
  const Services& services_;
  RunClock clock_;
  std::unordered_map<std::string, Resident> residents_;
  std::unordered_map<std::string, Loading> loading_;
  std::deque<Task> deferred_;
  Alarms<Resident> alarms_;
  Tick alarm_set_for_ = never;
  bool ringing_ = false;
};

}  // namespace gridstep::server
