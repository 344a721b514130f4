#include "proto/wire/requests.hpp"

#include <fmt/format.h>

#include "proto/json/fields_json.hpp"

namespace gridstep::proto {
namespace {

enum class Type { create, join, input, cancel, resign, step, snapshot, ping, leave };

Type read_type(const Field& message) {
  return static_cast<Type>(message["type"].choice(
      {"create", "join", "input", "cancel", "resign", "step", "snapshot", "ping", "leave"}));
}

template <class Read>
auto refuse_as(ErrorCode code, Read read, std::optional<Seq> seq = {}) {
  try {
    return read();
  } catch (const Invalid& invalid) {
    throw Refusal(code, invalid.what(), seq);
  }
}

Create read_create(const Field& message, const Catalog& catalog) {
  const std::string name = message["game"].text();
  const GameType* game = refuse_as(ErrorCode::unknown_game, [&] { return &catalog.latest(name); });

  Create create{.header = {.game = game}, .secret_seed = !message["seed"].given()};
  if (!create.secret_seed) create.header.seed = read_seed(message["seed"]);
  if (message["clock"].given()) create.clock = read_clock(message["clock"]);
  if (message["auth"].given()) create.auth = message["auth"].text();
  if (const Field timeout = message["turn_timeout"]; timeout.given()) {
    create.turn_timeout = timeout.integer(ticks_per_second, SessionLimits{}.ticks);
    if (create.clock == Clock::realtime && game->about.pace != Pace::turns) {
      throw Invalid("turn_timeout is for games with turns, or for the lockstep clock");
    }
  }
  create.header.seats = read_seats(message["seats"], *game);
  create.header.config =
      refuse_as(ErrorCode::bad_config, [&] { return read_config(*game, message["config"]); });
  return create;
}

Join read_join(const Field& message) {
  Join join{.session = message["session"].text()};
  if (message["token"].given()) join.token = message["token"].text();
  if (message["after"].given()) join.after = message["after"].integer(0, max_safe_integer);
  if (message["auth"].given()) join.auth = message["auth"].text();
  join.spectate = message["spectate"].given() && message["spectate"].flag();
  if (join.spectate && join.token) throw Invalid("give either token or spectate, not both");
  return join;
}

Refusal outside_a_session(std::optional<Seq> seq = {}) {
  return {ErrorCode::not_allowed, "this connection is in no session: create or join one", seq};
}

Command read_input(const Field& message, const GameType* game) {
  Command input{.seq = message["seq"].integer(1, max_safe_integer)};
  if (!game) throw outside_a_session(input.seq);
  const auto repeat = [&] { return message["repeat"].given() && message["repeat"].flag(); };
  const auto action = [&] { return read_action(*game, message["action"]); };
  input.repeat = refuse_as(ErrorCode::bad_message, repeat, input.seq);
  input.action = refuse_as(ErrorCode::bad_action, action, input.seq);
  return input;
}

Step read_step(const Field& message) {
  const Field until = message["until"];
  if (until.type() == Field::Type::text && until.text() == "settled") return {};
  if (until.type() != Field::Type::number) until.refuse("a tick or \"settled\"");
  return {until.integer(0, max_safe_integer)};
}

Request read_message(const Field& message, const Catalog& catalog, const GameType* playing) {
  const Type type = read_type(message);
  const bool enters = type == Type::create || type == Type::join;
  if (enters && playing) {
    throw Refusal(ErrorCode::not_allowed, "this connection is in a session: leave it first");
  }
  if (!enters && !playing && type != Type::input) throw outside_a_session();

  switch (type) {
    case Type::create: return read_create(message, catalog);
    case Type::join: return read_join(message);
    case Type::input: return SessionRequest(read_input(message, playing));
    case Type::cancel: return SessionRequest(Command{.kind = CommandKind::cancel});
    case Type::resign: return SessionRequest(Command{.kind = CommandKind::resign});
    case Type::step: return SessionRequest(read_step(message));
    case Type::snapshot: return SessionRequest(AskSnapshot{});
    case Type::ping: return SessionRequest(Ping{});
    case Type::leave: break;
  }
  return SessionRequest(Leave{});
}

}  // namespace

Request read_request(std::string_view text, const Catalog& catalog, const GameType* playing,
                     int max_depth) {
  return refuse_as(ErrorCode::bad_message, [&] {
    const Document message(text, max_depth);
    if (message.root().type() != Field::Type::object)
      message.root("a message").refuse("a JSON object");
    return read_message(message.root(), catalog, playing);
  });
}

std::optional<Seq> seq_of(const SessionRequest& request) {
  const auto* command = std::get_if<Command>(&request);
  return command && command->seq > 0 ? std::optional(command->seq) : std::nullopt;
}

Clock read_clock(const Field& clock) {
  return static_cast<Clock>(clock.choice({"realtime", "lockstep"}));
}

std::string read_seed(const Field& seed) {
  if (seed.type() == Field::Type::text) return seed.text();
  return seed.digits("text, or an integer of 64 bits");
}

int read_seats(const Field& seats, const GameType& game) {
  const Range range = game.about.seats;
  return seats.given() ? static_cast<int>(seats.integer(range.min, range.max)) : range.min;
}

}  // namespace gridstep::proto
