#include "server/dispatch/shard.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "core/support/prefetch.hpp"
#include "server/session/lockstep_session.hpp"
#include "server/session/realtime_session.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

void answer_refusal(const Call& call, const Task& task) {
  try {
    task();
  } catch (const Refusal& refusal) {
    call.client()->refuse(refusal);
  }
}

}  // namespace

Shard::Shard(Executor& executor, const Services& services)
    : executor_(executor), services_(services), clock_(executor, services.journal) {}

void Shard::create(const std::string& id, proto::Create request, Grant grant, const CallPtr& call) {
  executor_.post(
      answering(id, call, [this, id, request = std::move(request), grant = std::move(grant), call] {
        if (!services_.journal.healthy()) {
          throw Refusal(ErrorCode::server_full, "the server's store is failing; try again later");
        }
        set_up_session(services_, id, request, begin_loading(id, {{}, grant, call}));
      }));
}

void Shard::join(proto::Join request, Grant grant, const CallPtr& call) {
  join_anywhere({std::move(request), std::move(grant), call, now()});
}

void Shard::handle(const std::string& id, proto::SessionRequest request, bool urgent,
                   const CallPtr& call) {
  Task task = answering(id, call, [this, id, request = std::move(request), call]() mutable {
    Session* session = find(id);
    if (!session) throw Session::has_ended(request);
    session->handle(std::move(request), call);
  });
  urgent ? executor_.post(std::move(task)) : defer(std::move(task));
}

void Shard::drop(std::string id, std::shared_ptr<Client> client) {
  executor_.post([this, id = std::move(id), client = std::move(client)] {
    if (Session* session = find(id)) session->drop(*client);
    schedule(id);
  });
}

void Shard::checkpoint(std::string id, Task then) {
  executor_.post([this, id = std::move(id), then = std::move(then)] {
    Session* session = find(id);
    const Ticket ticket = session ? session->checkpoint() : services_.journal.last_ticket();
    schedule(id);
    services_.journal.when_committed(ticket, then);
  });
}

void Shard::expire(std::string id, std::int64_t time) {
  executor_.post([this, id = std::move(id), time] {
    const bool in_use = residents_.contains(id) || loading_.contains(id);
    services_.journal.append(in_use ? Write(Touch{id, unix_time()}) : Write(Expire{id, time}));
  });
}

void Shard::defer(Task task) {
  executor_.post([this, task = std::move(task)]() mutable {
    deferred_.push_back(std::move(task));
    if (deferred_.size() == 1) run_deferred();
  });
}

// The task stays at the front until the thread has looked round, so that new ones queue behind it.
void Shard::run_deferred() {
  if (ringing_) {
    executor_.post([this] { run_deferred(); });
    return;
  }
  executor_.post([this] {
    deferred_.pop_front();
    if (!deferred_.empty()) run_deferred();
  });
  std::exchange(deferred_.front(), nullptr)();
}

Task Shard::answering(std::string id, CallPtr call, Task task) {
  return [this, id = std::move(id), call = std::move(call), task = std::move(task)] {
    answer_refusal(*call, task);
    schedule(id);
  };
}

Session* Shard::find(const std::string& id) {
  const auto found = residents_.find(id);
  return found == residents_.end() ? nullptr : found->second.session.get();
}

Session& Shard::admit(SessionParts parts, Quota::Slot slot) {
  Resident& resident = residents_[parts.info.id];
  resident.slot = std::move(slot);
  std::unique_ptr<Session>& session = resident.session;
  if (parts.info.lockstep) {
    session = std::make_unique<LockstepSession>(std::move(parts), services_, clock_);
  } else {
    session = std::make_unique<RealtimeSession>(std::move(parts), services_, clock_);
  }
  return *session;
}

void Shard::join_anywhere(const WaitingJoin& join) {
  defer(answering(join.request.session, join.call, [this, join] {
    const std::string& id = join.request.session;
    if (Session* session = find(id)) {
      join_resident(*session, join);
    } else if (const auto loading = loading_.find(id); loading != loading_.end()) {
      loading->second.joins.push_back(join);
    } else {
      rebuild_session(services_, id, begin_loading(id, join));
    }
  }));
}

void Shard::join_resident(Session& session, const WaitingJoin& join) {
  if (std::optional<CatchUp> missed = session.join(join.request, join.grant, join.call->client())) {
    send_missed_frames(services_, std::move(*missed), join.call);
  }
}

std::function<void(const Rebuilt&)> Shard::begin_loading(const std::string& id, WaitingJoin first) {
  Quota::Slot slot = services_.sessions.take(first.call->client()->address());
  loading_[id] = {std::move(slot), {std::move(first)}};
  return [this, id](const Rebuilt& rebuilt) {
    defer([this, id, rebuilt] { finish_loading(id, rebuilt); });
  };
}

void Shard::finish_loading(const std::string& id, const Rebuilt& rebuilt) {
  const Loading loading = std::move(loading_.extract(id).mapped());
  if (const auto* refusal = std::get_if<Refusal>(&rebuilt)) {
    for (const WaitingJoin& join : loading.joins) join.call->client()->refuse(*refusal);
    return;
  }
  if (const auto* owner = std::get_if<Node>(&rebuilt)) {
    for (const WaitingJoin& join : loading.joins) {
      services_.peers->relay(
          {*owner, join.request, join.call, join.since, [this, join] { join_anywhere(join); }});
    }
    return;
  }
  SessionParts& parts = *std::get<std::shared_ptr<SessionParts>>(rebuilt);
  const bool is_new = parts.is_new;
  spdlog::info("session {}: {}, {}", id, is_new ? "created" : "rebuilt", parts.info.game);
  services_.journal.append(is_new ? Write(parts.info) : Write(Touch{id, unix_time()}));
  Session& session = admit(std::move(parts), loading.slot);
  is_new ? session.open() : session.resume();
  for (const WaitingJoin& join : loading.joins) {
    answer_refusal(*join.call, [&] { join_resident(session, join); });
  }
  schedule(id);
}

void Shard::schedule(const std::string& id) {
  if (const auto found = residents_.find(id); found != residents_.end()) schedule(found->second);
}

void Shard::schedule(Resident& resident) {
  const Session& session = *resident.session;
  Tick wake = session.next_wake();
  if (wake == never && session.deserted()) {
    if (!resident.deserted_since) resident.deserted_since = clock_.now();
    wake = *resident.deserted_since + services_.limits.deserted_seconds * ticks_per_second;
    if (session.ended() || wake <= clock_.now()) {
      services_.journal.append(Touch{session.id(), unix_time()});
      alarms_.set(resident, never);
      residents_.erase(residents_.find(session.id()));
      return;
    }
  } else {
    resident.deserted_since.reset();
  }

  if (wake == Session::at_once) run_soon(resident);
  alarms_.set(resident, wake == Session::at_once ? never : wake);
  set_alarm();
}

void Shard::run_soon(Resident& resident) {
  if (std::exchange(resident.run_is_posted, true)) return;
  defer([this, id = resident.session->id()] {
    const auto found = residents_.find(id);
    if (found == residents_.end()) return;
    found->second.run_is_posted = false;
    found->second.session->run();
    schedule(found->second);
  });
}

void Shard::set_alarm() {
  if (ringing_ || alarms_.first_tick() == never) return;
  const Tick next = std::min(alarms_.first_tick(), clock_.next_mark());
  if (next >= alarm_set_for_) return;
  alarm_set_for_ = next;
  executor_.set_alarm(clock_.time_of(next), [this] { ring(clock_.now()); });
}

// A few at a time, so that their frames leave while they are still in the processor's cache. The
// last to be set go first: they are those with an input, whose player is waiting.
void Shard::ring(Tick tick) {
  constexpr std::ptrdiff_t at_a_time = 16;
  ringing_ = alarms_.first_tick() <= tick;
  if (!ringing_) {
    clock_.cover();
    alarm_set_for_ = never;
    set_alarm();
    return;
  }

  executor_.post([this, tick] { ring(tick); });
  const Instant::duration lateness = executor_.now() - clock_.time_of(alarms_.first_tick());
  const std::span due = alarms_.first();
  const std::vector<Resident*> batch(due.rbegin(),
                                     due.rbegin() + std::min(std::ssize(due), at_a_time));
  for (const Resident* resident : batch) prefetch(resident, sizeof *resident);
  for (const Resident* resident : batch) prefetch(resident->session.get(), sizeof(RealtimeSession));
  for (const Resident* resident : batch) resident->session->prefetch();
  for (Resident* resident : batch) {
    services_.metrics.observe_lateness(lateness);
    alarms_.set(*resident, never);
    resident->session->run();
    schedule(*resident);
  }
}

}  // namespace gridstep::server
