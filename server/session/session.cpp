#include "server/session/session.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "proto/wire/frame_text.hpp"
#include "server/services/tokens.hpp"

namespace gridstep::server {
namespace {

using proto::ErrorCode;
using proto::Refusal;

bool is_free(const SeatRecord& seat) {
  return !seat.taken() && !seat.resigned;
}

}  // namespace

Session::Session(SessionParts parts, const Services& services)
    : services_(services),
      id_(std::move(parts.info.id)),
      secret_seed_(parts.info.secret_seed),
      turn_timeout_(parts.turn_timeout),
      header_(std::move(parts.header)),
      simulation_(std::move(parts.simulation)),
      seats_(std::move(parts.seats)),
      queued_(seats_.size()),
      end_is_logged_(parts.end_is_logged),
      log_(services.journal, id_) {}

void Session::open() {
  if (turn_timeout_ > 0) log_.turn_timeout(turn_timeout_);
  log_.check(simulation_);
}

void Session::resume() {
  finish_if_ended();
  if (ended()) return;
  log_.check(simulation_);
  if (clock() == proto::Clock::realtime) log_.pause(simulation_.tick());
  for (Seat number = 0; number < seat_count(); ++number) {
    if (seat(number).taken()) record_disconnect(number);
  }
}

std::optional<CatchUp> Session::join(const proto::Join& request, const Grant& grant,
                                     const std::shared_ptr<Client>& client) {
  grant.require(*header_.game);
  catch_up();
  const Tick now = simulation_.tick();
  const std::optional<Seat> number = choose_seat(request);
  if (request.after > now) {
    throw Refusal(ErrorCode::bad_message,
                  fmt::format("after is {}, but the session is at tick {}", *request.after, now));
  }
  if (!client->enter({id_, header_.game, clock() == proto::Clock::realtime})) return std::nullopt;

  proto::Joined joined{id_, header_, secret_seed_, clock()};
  if (number) joined.player = take_seat(*number, request.token, grant);
  audience_.add({client, number});
  joined.presence = presence();
  joined.turn_timeout = turn_timeout_;
  if (number) announce_presence(*client);

  std::optional<CatchUp> missed;
  if (request.after && *request.after < now && *request.after >= now - max_reach) {
    missed = {std::move(joined), *request.after, now, checkpoint()};
    client->reserve();
  } else {
    send(*client, proto::joined_text(joined, simulation_.snapshot()));
  }
  run();
  return missed;
}

std::optional<Seat> Session::choose_seat(const proto::Join& request) const {
  if (request.spectate) return std::nullopt;
  if (!request.token) {
    const auto free = std::ranges::find_if(seats_, is_free);
    if (free != seats_.end()) return static_cast<Seat>(free - seats_.begin());
    throw Refusal(ErrorCode::session_full, "no seat is free; join with a token, or spectate");
  }
  const std::string hash = hash_token(*request.token);
  for (Seat number = 0; number < seat_count(); ++number) {
    if (same_hash(hash, seat(number).token_hash)) return number;
  }
  throw Refusal(ErrorCode::bad_token, "the token belongs to no seat of this session");
}

proto::Joined::Player Session::take_seat(Seat number, const std::optional<std::string>& token,
                                         const Grant& grant) {
  proto::Joined::Player player{.seat = number,
                               .board = simulation_.world().board_of(number),
                               .token = token ? *token : new_secret(),
                               .last_seq = seat(number).last_seq};
  if (!token) {
    seat(number).token_hash = hash_token(player.token);
    if (!end_is_logged_)
      log_.seat(number, seat(number).token_hash, seat(number).player = grant.player);
  }
  if (const std::shared_ptr<Client> older = audience_.on_seat(number)) {
    older->close(CloseCode::replaced, "the seat was taken back by a newer connection");
    older->exit();
    audience_.remove(*older);
    record_disconnect(number);
  }
  if (clock() == proto::Clock::lockstep) player.allowed = command_tick(number) - 1;
  return player;
}

void Session::handle(proto::SessionRequest request, const CallPtr& call) {
  catch_up();
  Client& client = *call->client();
  const Audience::Member* member = audience_.find(client);
  if (!member) throw has_ended(request);

  if (std::holds_alternative<proto::AskSnapshot>(request)) {
    send(client, proto::snapshot_reply_text(simulation_.snapshot()));
  } else if (std::holds_alternative<proto::Ping>(request)) {
    send(client, proto::pong_text(simulation_.tick()));
  } else if (std::holds_alternative<proto::Leave>(request)) {
    drop(client);
    send(client, proto::left_text());
  } else if (!member->seat) {
    throw Refusal(ErrorCode::not_allowed, "a spectator can only watch", seq_of(request));
  } else if (auto* command = std::get_if<Command>(&request)) {
    take_command(*member->seat, std::move(*command));
    took_command(call);
  } else {
    step(*member->seat, std::get<proto::Step>(request), call);
  }
}

Refusal Session::has_ended(const proto::SessionRequest& request) {
  return {ErrorCode::not_allowed, "the session has ended", seq_of(request)};
}

void Session::drop(Client& client) {
  catch_up();
  const Audience::Member* member = audience_.find(client);
  if (!member) return;
  const std::optional<Seat> number = member->seat;
  client.exit();
  audience_.remove(client);
  if (number) {
    record_disconnect(*number);
    announce_presence(client);
  }
  run();
}

void Session::take_command(Seat number, Command command) {
  const bool is_input = command.kind == CommandKind::input;
  const bool resigns = command.kind == CommandKind::resign;
  if (is_input && command.seq <= seat(number).last_seq) return;
  const std::optional<Seq> seq = is_input ? std::optional(command.seq) : std::nullopt;
  if (seat(number).resigned) throw Refusal(ErrorCode::not_allowed, "this seat has resigned", seq);

  std::vector<Tick>& queued = queued_.at(static_cast<std::size_t>(number));
  queued.erase(queued.begin(), std::ranges::upper_bound(queued, simulation_.tick()));
  if (!resigns) check_queue(queued.size(), seq);
  queued.push_back(command_tick(number));
  record(number, std::move(command));
  if (!resigns) return;

  // With nobody left to play against, the session doesn't wait for its free seats.
  if (std::ranges::all_of(seats_, [](const auto& any) { return any.resigned || !any.taken(); })) {
    for (Seat other = 0; other < seat_count(); ++other) {
      if (is_free(seat(other))) record(other, {.kind = CommandKind::resign});
    }
  }
  run();
}

void Session::record(Seat number, Command command) {
  command.seat = number;
  command.tick = command_tick(number);
  seat(number).note(command);
  // A lockstep seat may allow ticks beyond the session's last. Nothing sent for them can run.
  if (command.tick > header_.limits.ticks) return;
  log_.command(*header_.game, command);
  simulation_.submit(std::move(command));
}

void Session::record_disconnect(Seat number) {
  seat_left(number);
  if (ended() || seat(number).away || seat(number).resigned) return;
  record(number, {.kind = CommandKind::disconnect});
}

proto::Presence Session::presence() const {
  proto::Presence presence;
  for (Seat number = 0; number < seat_count(); ++number) {
    const char* const absence = is_free(seat(number)) ? "free" : "away";
    presence.emplace_back(audience_.on_seat(number) ? "connected" : absence);
  }
  return presence;
}

void Session::announce_presence(const Client& except) {
  audience_.broadcast(share(proto::presence_text(presence())), log_.ticket(), &except);
}

Ticket Session::checkpoint() {
  if (!end_is_logged_) log_.check(simulation_);
  return log_.ticket();
}

const Frame* Session::advance(Tick limit) {
  thread_local Frame buffer;
  return simulation_.advance(limit, buffer);
}

Message Session::message_of(const Frame& frame) const {
  services_.metrics.count_inputs(frame);
  return share(proto::frame_text(frame));
}

void Session::publish(const std::vector<Message>& frames) {
  secure();
  for (const Message& frame : frames) audience_.broadcast(frame, log_.ticket());
}

void Session::finish_if_ended() {
  if (!ended()) return;
  if (!std::exchange(end_is_logged_, true)) {
    log_.end(simulation_);
    if (!simulation_.fault().empty()) {
      spdlog::error("session {}: the rules faulted in tick {}: {}", id_, simulation_.tick(),
                    proto::quoted(simulation_.fault()));
    }
    spdlog::info("session {}: ended, {}", id_, simulation_.result()->reason.view());
  }
  Outcome outcome{id_, header_, secret_seed_, clock(), {}, simulation_};
  for (const SeatRecord& record : seats_) outcome.players.push_back(record.player);
  audience_.dismiss(
      share(proto::ended_text(simulation_, header_.seed, services_.access.sign(outcome))),
      log_.ticket());
}

void Session::send(Client& client, std::string text) {
  client.send(share(std::move(text)), log_.ticket());
}

void Session::check_queue(std::size_t queued, std::optional<Seq> seq) const {
  if (queued < services_.limits.queued_commands) return;
  throw Refusal(ErrorCode::rate_limited,
                fmt::format("this seat has reached the limit of {} queued commands",
                            services_.limits.queued_commands),
                seq);
}

bool Session::full() const {
  return std::ranges::none_of(seats_, is_free);
}

}  // namespace gridstep::server
