#include "server/session/shard.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "proto/recording_lines.hpp"
#include "server/session/lockstep_session.hpp"
#include "server/session/realtime_session.hpp"
#include "server/session/secrets.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

SessionParts new_parts(std::string id, proto::Create request, const Limits& limits) {
  Header header = std::move(request.header);
  if (request.secret_seed) header.seed = new_secret();
  header.limits = limits.session;
  SessionInfo info{
      .id = std::move(id),
      .created = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()),
      .game = header.game->about.name.str(),
      .lockstep = request.clock == proto::Clock::lockstep,
      .secret_seed = request.secret_seed,
      .header = proto::header_line(header)};
  try {
    return {std::move(info), header, Simulation(header),
            std::vector<SeatRecord>(static_cast<std::size_t>(header.seats))};
  } catch (const std::exception& error) {
    throw Refusal(ErrorCode::bad_config, error.what());
  }
}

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

void Shard::create(const std::string& id, proto::Create request, const CallPtr& call) {
  post(id, call, [this, id, request = std::move(request), call]() mutable {
    if (!services_.journal.healthy()) {
      throw Refusal(ErrorCode::server_full, "the server's store is failing; try again later");
    }
    SessionParts parts = new_parts(id, std::move(request), services_.limits);
    spdlog::info("session {}: created, {}", id, parts.info.game);
    services_.journal.append(parts.info);
    Session& session = admit(std::move(parts));
    session.open();
    join_resident(session, {}, call);
  });
}

void Shard::join(proto::Join request, const CallPtr& call) {
  const std::string id = request.session;
  post(id, call, [this, id, request = std::move(request), call] {
    if (Session* session = find(id)) {
      join_resident(*session, request, call);
      return;
    }
    std::vector<WaitingJoin>& waiting = loading_[id];
    waiting.push_back({request, call});
    if (waiting.size() == 1) load(id);
  });
}

void Shard::handle(const std::string& id, proto::SessionRequest request, const CallPtr& call) {
  post(id, call, [this, id, request = std::move(request), call]() mutable {
    Session* session = find(id);
    if (!session) throw Session::has_ended(request);
    session->handle(std::move(request), call);
  });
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

void Shard::post(std::string id, CallPtr call, Task task) {
  executor_.post([this, id = std::move(id), call = std::move(call), task = std::move(task)] {
    answer_refusal(*call, task);
    schedule(id);
  });
}

Session* Shard::find(const std::string& id) {
  const auto found = residents_.find(id);
  return found == residents_.end() ? nullptr : found->second.session.get();
}

Session& Shard::admit(SessionParts parts) {
  std::unique_ptr<Session>& session = residents_[parts.info.id].session;
  if (parts.info.lockstep) {
    session = std::make_unique<LockstepSession>(std::move(parts), services_, clock_);
  } else {
    session = std::make_unique<RealtimeSession>(std::move(parts), services_, clock_);
  }
  return *session;
}

void Shard::join_resident(Session& session, const proto::Join& request, const CallPtr& call) {
  if (std::optional<CatchUp> missed = session.join(request, call->client())) {
    send_missed_frames(services_, std::move(*missed), call);
  }
}

void Shard::load(const std::string& id) {
  rebuild_session(services_, id, [this, id](const Rebuilt& rebuilt) {
    executor_.post([this, id, rebuilt] { finish_loading(id, rebuilt); });
  });
}

void Shard::finish_loading(const std::string& id, const Rebuilt& rebuilt) {
  const std::vector<WaitingJoin> waiting = std::move(loading_.extract(id).mapped());
  if (const auto* refusal = std::get_if<Refusal>(&rebuilt)) {
    for (const WaitingJoin& join : waiting) join.call->client()->refuse(*refusal);
    return;
  }
  Session& session = admit(std::move(*std::get<std::shared_ptr<SessionParts>>(rebuilt)));
  session.resume();
  for (const WaitingJoin& join : waiting) {
    answer_refusal(*join.call, [&] { join_resident(session, join.request, join.call); });
  }
  schedule(id);
}

void Shard::run(const std::string& id) {
  if (Session* session = find(id)) session->run();
  schedule(id);
}

void Shard::schedule(const std::string& id) {
  const auto found = residents_.find(id);
  if (found == residents_.end()) return;
  Resident& resident = found->second;
  const Session& session = *resident.session;
  if (resident.alarm) alarms_.erase(*std::exchange(resident.alarm, std::nullopt));

  Tick wake = session.next_wake();
  if (wake == never && session.deserted()) {
    if (!resident.deserted_since) resident.deserted_since = clock_.now();
    wake = *resident.deserted_since + services_.limits.deserted_ticks;
    if (session.ended() || wake <= clock_.now()) {
      residents_.erase(found);
      return;
    }
  } else {
    resident.deserted_since.reset();
  }

  if (wake == Session::at_once) {
    if (std::exchange(resident.run_is_posted, true)) return;
    executor_.post([this, id] {
      if (const auto still = residents_.find(id); still != residents_.end()) {
        still->second.run_is_posted = false;
      }
      run(id);
    });
  } else if (wake != never) {
    resident.alarm = alarms_.emplace(wake, id);
    set_alarm();
  }
}

void Shard::set_alarm() {
  if (alarms_.empty()) return;
  const Tick next = std::min(alarms_.begin()->first, clock_.next_mark());
  if (next >= alarm_set_for_) return;
  alarm_set_for_ = next;
  executor_.set_alarm(clock_.time_of(next), [this] { ring(); });
}

void Shard::ring() {
  const Tick now = clock_.now();
  clock_.cover();
  while (!alarms_.empty() && alarms_.begin()->first <= now) {
    const std::string id = alarms_.begin()->second;  // `run` removes the alarm.
    run(id);
  }
  alarm_set_for_ = never;
  set_alarm();
}

}  // namespace gridstep::server
