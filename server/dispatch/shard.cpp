#include "server/dispatch/shard.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "core/support/prefetch.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

template <class Work>
void answer_refusal(const Call& call, Work work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    call.client()->refuse(refusal);
  }
}

// The client has its seat by now, so only a new connection can put things right.
Asker catching_up(const std::shared_ptr<Client>& client) {
  return {client->origin().address, [client] { return client->gone() || client->closing(); },
          [client](const Refusal& refusal) {
            if (client->closing()) return;
            const bool lasts = refusal.code == ErrorCode::rules_mismatch || refusal.is_too_large;
            client->abort(lasts ? CloseCode::internal_error : CloseCode::try_again, refusal.what());
          }};
}

}  // namespace

Shard::Shard(Executor& executor, const Services& services, Scheduler& scheduler, Peers* peers)
    : executor_(executor),
      services_(services),
      scheduler_(scheduler),
      clock_(executor, services.journal),
      entrance_(*this, executor, services, scheduler, peers) {}

void Shard::create(const std::string& id, proto::Create request, Grant grant, const CallPtr& call) {
  executor_.post([this, id, request = std::move(request), grant = std::move(grant), call] {
    answer_refusal(*call, [&] { entrance_.set_up(id, request, {{}, grant, call}); });
  });
}

void Shard::join(proto::Join request, Grant grant, const CallPtr& call) {
  arrive({std::move(request), std::move(grant), call, executor_.now()});
}

void Shard::handle(std::shared_ptr<const Membership> membership, proto::SessionRequest request,
                   const CallPtr& call) {
  const bool is_light =
      membership->realtime && !std::holds_alternative<proto::AskSnapshot>(request);
  auto task = [this, membership = std::move(membership), request = std::move(request),
               call]() mutable {
    Resident* const resident = find(membership->session);
    answer_refusal(*call, [&] {
      if (!resident) throw Session::has_ended(request);
      resident->session->handle(std::move(request), *call->client(), call);
    });
    if (resident) schedule(*resident);
  };
  if (!is_light) {
    defer(std::move(task));
  } else if (executor_.is_this_thread()) {
    task();  // Each turn of the event loop costs a system call.
  } else {
    executor_.post(std::move(task));
  }
}

void Shard::drop(std::string id, std::shared_ptr<Client> client) {
  executor_.post([this, id = std::move(id), client = std::move(client)] {
    Resident* const resident = find(id);
    if (!resident) return;
    resident->session->drop(*client);
    schedule(*resident);
  });
}

void Shard::checkpoint(std::string id, std::function<void(Ticket)> then) {
  executor_.post([this, id = std::move(id), then = std::move(then)] {
    const Resident* const resident = find(id);
    then(resident ? resident->session->checkpoint() : services_.journal.last_ticket());
  });
}

void Shard::expire(std::string id, std::int64_t time) {
  executor_.post([this, id = std::move(id), time] {
    const bool in_use = residents_.contains(id) || entrance_.expects(id);
    services_.journal.append(in_use ? Write(Touch{id, unix_time()}) : Write(Expire{id, time}));
  });
}

void Shard::pause_all() {
  executor_.post([this] {
    clock_.begin_stopping();
    for (const auto& [id, resident] : residents_) resident.session->run();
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

void Shard::arrive(const Arrival& arrival) {
  defer([this, arrival] {
    if (arrival.call->client()->gone()) return;
    if (Resident* const resident = find(arrival.request.session)) {
      seat(*resident->session, arrival);
      schedule(*resident);
    } else {
      answer_refusal(*arrival.call, [&] { entrance_.recover(arrival); });
    }
  });
}

void Shard::admit(Recovered recovered, Quota::Slot slot, const std::deque<Arrival>& arrivals) {
  const SessionInfo& info = recovered.parts.info;
  const bool is_new = recovered.parts.is_new;
  spdlog::info("session {}: {}, {}", info.id, is_new ? "created" : "rebuilt", info.game);
  services_.journal.append(is_new ? Write(info) : Write(Touch{info.id, unix_time()}));
  Resident& resident = residents_[info.id];
  resident.slot = std::move(slot);
  resident.session = std::make_unique<Session>(std::move(recovered.parts), services_, clock_);
  is_new ? resident.session->open() : resident.session->resume();
  for (const Arrival& arrival : arrivals)
    seat(*resident.session, arrival, std::exchange(recovered.missed, {}));
  schedule(resident);
}

void Shard::seat(Session& session, const Arrival& arrival, std::optional<MissedFrames> missed) {
  const std::shared_ptr<Client>& client = arrival.call->client();
  std::optional<CatchUp> wanted;
  answer_refusal(*arrival.call, [&] {
    wanted = session.join(arrival.request, arrival.grant, client);
    // Whoever has just taken a free seat of another's session waits, or its token would be lost.
    const bool is_creator = arrival.request.session.empty();
    if (!is_creator && !arrival.request.token && !arrival.request.spectate) return;
    services_.journal.when_committed(
        session.ticket(), [] {},
        [client] { client->abort(CloseCode::try_again, store_is_failing().what()); });
  });
  if (!wanted) return;
  if (missed) {
    client->fill(missed->take(wanted->joined), wanted->ticket);
    return;
  }
  start_catch_up(services_, scheduler_, *std::move(wanted), catching_up(client),
                 [client](const std::vector<Message>& messages, Task more) {
                   client->fill(messages, 0, std::move(more));
                 });
}

Shard::Resident* Shard::find(const std::string& id) {
  const auto found = residents_.find(id);
  return found == residents_.end() ? nullptr : &found->second;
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

  if (wake == Clock::at_once) run_soon(resident);
  alarms_.set(resident, wake == Clock::at_once ? never : wake);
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
  executor_.set_alarm(clock_.time_of(next), [this] {
    commit_line_.gather();
    ring(clock_.now());
  });
}

// A few at a time, so that their frames leave while they are still in the processor's cache. The
// last to be set go first: they are those with an input, whose player is waiting.
void Shard::ring(Tick tick) {
  constexpr std::ptrdiff_t at_a_time = 16;
  ringing_ = alarms_.first_tick() <= tick;
  if (!ringing_) {
    // Behind the last frames, which are yet to ask for their commit.
    executor_.post([this] { commit_line_.stop_gathering(); });
    clock_.cover();
    alarm_set_for_ = never;
    set_alarm();
    return;
  }

  executor_.post([this, tick] { ring(tick); });
  const Instant::duration lateness = executor_.now() - clock_.time_of(alarms_.first_tick());
  // Inputs that have run should not wait for a long tick's end.
  if (lateness > std::chrono::milliseconds(3)) commit_line_.stop_gathering();
  const std::span due = alarms_.first();
  const std::vector<Resident*> batch(due.rbegin(),
                                     due.rbegin() + std::min(std::ssize(due), at_a_time));
  for (const Resident* resident : batch) prefetch(resident, sizeof *resident);
  for (const Resident* resident : batch) prefetch(resident->session.get(), sizeof(Session));
  for (const Resident* resident : batch) resident->session->prefetch();
  for (Resident* resident : batch) {
    services_.metrics.observe_lateness(lateness);
    alarms_.set(*resident, never);
    resident->session->run();
    schedule(*resident);
  }
}

}  // namespace gridstep::server
