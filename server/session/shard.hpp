#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/session/jobs.hpp"
#include "server/session/run_clock.hpp"
#include "server/session/session.hpp"

namespace gridstep::server {

/// The sessions of one thread. It wakes those that are due, rebuilds those that are asked for, and
/// lets deserted ones go. Its public functions may be called from any thread.
class Shard {
 public:
  Shard(Executor& executor, const Services& services);

  void create(const std::string& id, proto::Create request, const CallPtr& call);
  void join(proto::Join request, const CallPtr& call);
  void handle(const std::string& id, proto::SessionRequest request, const CallPtr& call);
  void drop(std::string id, std::shared_ptr<Client> client);
  /// Calls `then`, on any thread, once the store has all that the session's clients have seen.
  void checkpoint(std::string id, Task then);

 private:
  using Alarms = std::multimap<Tick, std::string>;
  struct Resident {
    std::unique_ptr<Session> session;
    std::optional<Alarms::iterator> alarm;
    bool run_is_posted = false;
    std::optional<Tick> deserted_since;
  };
  struct WaitingJoin {
    proto::Join request;
    CallPtr call;
  };

  /// Runs a client's request to a session, and tells the client if it is refused.
  void post(std::string id, CallPtr call, Task task);
  Session* find(const std::string& id);
  Session& admit(SessionParts parts);
  void join_resident(Session& session, const proto::Join& request, const CallPtr& call);
  void load(const std::string& id);
  void finish_loading(const std::string& id, const Rebuilt& rebuilt);

  void run(const std::string& id);
  /// Call after anything that may have changed when the session is due. It may remove the session.
  void schedule(const std::string& id);
  void set_alarm();
  void ring();

  Executor& executor_;
  const Services& services_;
  RunClock clock_;
  std::unordered_map<std::string, Resident> residents_;
  std::unordered_map<std::string, std::vector<WaitingJoin>> loading_;
  Alarms alarms_;
  Tick alarm_set_for_ = never;
};

}  // namespace gridstep::server
