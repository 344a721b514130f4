#include "server/node/shard.hpp"

#include <algorithm>
#include <utility>

#include "server/access/tokens.hpp"
#include "server/host/backend_inputs.hpp"
#include "server/replay/missed_frames.hpp"

namespace gridstep::server {
namespace {

// The client has its seat by now, so only a new connection can put things right.
Asker catching_up(const std::shared_ptr<Client>& client) {
  return {client->origin().address, [client] { return client->gone() || client->closing(); },
          [client](const proto::Refusal& refusal) {
            if (client->closing()) return;
            const bool lasts =
                refusal.code == proto::ErrorCode::rules_mismatch || refusal.is_too_large;
            client->abort(lasts ? CloseCode::internal_error : CloseCode::try_again, refusal.what());
          }};
}

// Whether a stored session must be rebuilt for it.
bool is_affected_by(const AdminCommand& command, const LogSummary& log) {
  using Kind = AdminCommand::Kind;
  const bool has_ended = log.ended() || log.is_closed;
  if (command.kind == Kind::act) {
    admit_backend_input(command, log.terms, log.seats, has_ended);
    return true;
  }
  if (command.kind == Kind::resign) log.seats.require(command.seat);
  return !has_ended && (command.kind != Kind::forget ||
                        std::ranges::count(log.seats, command.player, &SeatRecord::player) > 0);
}

// How it ends a session whose rules are gone.
std::optional<CommandKind> end_without_rules(AdminCommand::Kind kind) {
  using Kind = AdminCommand::Kind;
  if (kind == Kind::abandon) return CommandKind::abandon;
  if (kind == Kind::stop || kind == Kind::review || kind == Kind::time_out)
    return CommandKind::stop;
  return std::nullopt;
}

}  // namespace

Flow<std::string> Shard::create(std::string id, Plan plan, Payer payer, const Arrival* creator,
                                bool is_awaited) {
  co_await thread_.enter();
  Visitor visitor{.payer = std::move(payer)};
  if (creator) visitor.client = creator->client;
  if (creator || is_awaited) {
    visitor.use = [&](LiveSession& live) {
      if (creator) seat(live, *creator, applicant_of(*creator));
    };
  }
  co_return co_await table_.create(std::move(id), std::move(plan), visitor);
}

Flow<std::optional<Peer>> Shard::join(const Arrival& arrival) {
  co_await thread_.enter();
  const Services& services = thread_.services;
  const Applicant applicant = applicant_of(arrival);
  Visitor visitor{
      .payer = services.shares.payer(arrival.client->origin().address, applicant.player),
      .client = arrival.client,
      .missed_after = applicant.after};
  visitor.needs = [&](const StoredSession& stored) {
    arrival.grant.require(stored.game);
    const LogSummary& log = stored.log;
    admit(applicant, log.terms, log.seats, log.settled, services.time.unix_millis());
    return true;
  };
  visitor.use = [&](LiveSession& live) { seat(live, arrival, applicant); };
  co_return co_await table_.visit(arrival.request.session, visitor);
}

Applicant Shard::applicant_of(const Arrival& arrival) const {
  const proto::Join& request = arrival.request;
  Applicant applicant{.after = request.after,
                      .spectates = request.spectate,
                      .token = request.token ? *request.token : thread_.services.entropy.secret(),
                      .shows_token = request.token.has_value(),
                      .player = arrival.grant.player(),
                      .proofs = arrival.grant.proofs(request.retry_key),
                      .wants_recap = request.recap};
  applicant.token_hash = hash_token(applicant.token);
  const Grant named = applicant.player.empty()
                          ? thread_.services.access.admit_if_valid(request.auth, request.session)
                          : arrival.grant;
  applicant.shown_as = {named.player(), named.shown_name()};
  return applicant;
}

void Shard::seat(LiveSession& live, const Arrival& arrival, const Applicant& applicant) {
  const std::shared_ptr<Client>& client = arrival.client;
  const proto::Join& request = arrival.request;
  arrival.grant.require(*live.session.state().header().game);
  std::optional<CatchUp> missed;
  table_.runner().run(live, [&](Session& session, TimeSlice& slice) {
    missed = session.join(applicant, !request.is_for_match, client, slice);
  });

  // Its answer would wait for ever if the store failed. Whoever has just taken a free seat of
  // another's session waits all the same, or its token would be lost.
  const bool is_creator = request.session.empty();
  if (is_creator || request.token || request.spectate) {
    thread_.services.journal.when_committed(
        live.session.state().written(), [] {},
        [client] { client->abort(CloseCode::try_again, store_is_failing().what()); });
  }
  if (!missed) return;
  const WriteId written = missed->written;
  start_catch_up(thread_.services, thread_.scheduler, *std::move(missed), catching_up(client),
                 [client, written](const std::vector<Message>& messages, Task more) {
                   client->fill(messages, written, std::move(more));
                 });
}

Flow<std::optional<Peer>> Shard::obey(std::string id, AdminCommand command, AdminAnswer& answer) {
  co_await thread_.enter();
  Visitor visitor{.ends_unplayable_by = end_without_rules(command.kind)};
  visitor.needs = [&](const StoredSession& stored) { return is_affected_by(command, stored.log); };
  visitor.use = [&](LiveSession& live) {
    table_.runner().run(
        live, [&](Session& session, TimeSlice& slice) { answer = session.obey(command, slice); });
  };
  do {
    if (answer.is_pending) co_await thread_.sleep(std::chrono::milliseconds(8));
    if (!thread_.services.journal.healthy()) throw store_is_failing();
    answer = {};
    std::optional<Peer> owner = co_await table_.visit(id, visitor);
    if (owner) co_return owner;
  } while (answer.is_pending);
  co_await thread_.committed(thread_.services.journal.last_write());
  if (thread_.services.journal.is_broken(id)) throw session_is_broken();
  co_return std::nullopt;
}

Flow<WriteId> Shard::checkpoint(std::string id) {
  co_await thread_.enter();
  LiveSession* const live = table_.find(id);
  co_return live ? live->session.checkpoint() : thread_.services.journal.last_write();
}

void Shard::handle(std::shared_ptr<const Membership> membership, proto::SessionRequest request,
                   const CallPtr& call) {
  const bool is_light =
      membership->realtime && !std::holds_alternative<proto::AskSnapshot>(request);
  auto task = [this, membership = std::move(membership), request = std::move(request),
               call]() mutable {
    try {
      LiveSession* const live = table_.find(membership->session);
      if (!live) throw Session::has_ended(request);
      if (std::holds_alternative<Command>(request)) live->charge_time_to(call->client()->payer());
      table_.runner().run(*live, [&](Session& session, TimeSlice& slice) {
        session.handle(std::move(request), *call->client(), call, slice);
      });
    } catch (const proto::Refusal& refusal) {
      call->client()->refuse(refusal);
    }
  };
  Executor& executor = thread_.executor;
  if (executor.is_this_thread()) {
    // Each turn of the event loop costs a system call.
    is_light ? task() : table_.runner().defer(std::move(task));
  } else if (is_light) {
    executor.post(std::move(task));
  } else {
    executor.post([this, task = std::move(task)] { table_.runner().defer(task); });
  }
}

void Shard::drop(std::string id, std::shared_ptr<Client> client) {
  thread_.executor.post([this, id = std::move(id), client = std::move(client)] {
    LiveSession* const live = table_.find(id);
    if (!live) return;
    table_.runner().run(*live,
                        [&](Session& session, TimeSlice& slice) { session.drop(*client, slice); });
  });
}

Flow<> Shard::expire(std::string id, std::int64_t time) {
  co_await thread_.enter();
  const std::int64_t now = thread_.services.time.unix_seconds();
  thread_.services.journal.append(table_.is_in_use(id) ? Write(Touch{id, now})
                                                       : Write(Expire{id, time, now}));
}

void Shard::pause_all() {
  thread_.executor.post([this] {
    table_.runner().context().run_clock.begin_stopping();
    table_.wake_all();
  });
}

}  // namespace gridstep::server
