#include "proto/wire/requests.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/wire/levels.hpp"

namespace gridstep::proto {
namespace {

enum class Type { create, join, match, input, cancel, resign, step, snapshot, ping, leave };

Type read_type(const Field& message) {
  return static_cast<Type>(message["type"].choice({"create", "join", "match", "input", "cancel",
                                                   "resign", "step", "snapshot", "ping", "leave"}));
}

template <class Read>
auto refuse_as(ErrorCode code, Read read, std::optional<Seq> seq = {}) {
  try {
    return read();
  } catch (const Invalid& invalid) {
    throw Refusal(code, invalid.what(), seq);
  }
}

std::optional<std::string> read_auth(const Field& message) {
  return message["auth"].given() ? std::optional(message["auth"].text()) : std::nullopt;
}

// It is as good as a seat's token, so it must be too long to guess.
std::optional<std::string> read_retry_key(const Field& message) {
  const Field key = message["retry_key"];
  if (!key.given()) return std::nullopt;
  if (key.text().size() < 16) throw Invalid("retry_key must be random text of 16 bytes or more");
  return key.text();
}

bool read_ahead(const Field& message) {
  return message["ahead"].given() && message["ahead"].flag();
}

void read_timing(const Field& message, Create& create) {
  if (message["clock"].given()) create.clock = read_clock(message["clock"]);
  if (message["turn_timeout"].given())
    create.turn_timeout = read_turn_timeout(message["turn_timeout"]);
  if (message["move_time"].given()) create.move_time = read_move_time(message["move_time"]);
}

// What `create` and `match` have in common.
Create read_setting(const Field& message, const GameType& game) {
  Create create{.header = {.game = &game}, .secret_seed = true};
  create.ahead = read_ahead(message);
  create.auth = read_auth(message);
  create.retry_key = read_retry_key(message);
  read_timing(message, create);
  create.header.seats = read_seats(message["seats"], game);
  if (const Field level = message["level"]; level.given()) {
    if (message["config"].given()) throw Invalid("give either level or config, not both");
    if (level.type() != Field::Type::text) level.refuse("one of the game's level_ids, as text");
    create.header.level = level.text();
  }
  create.header.config = refuse_as(ErrorCode::bad_config, [&] {
    return message["level"].given() ? level_config(game, create.header.level)
                                    : read_config(game, message["config"]);
  });
  if (message["config"].given()) create.config = message["config"].json();
  return create;
}

Compete read_compete(const Field& message) {
  if (message["bots"].given() && message["bots"].integer(0, max_safe_integer) > 0) {
    throw Invalid("a contest has one seat, and no bots");
  }
  return {message["contest"].text(), read_ahead(message), read_auth(message),
          read_retry_key(message)};
}

PlayOn read_play_on(const Field& message) {
  for (const char* decided : {"contest", "seed", "config", "level"}) {
    if (message[decided].given())
      throw Invalid(fmt::format("give either from or {}, not both", decided));
  }
  const Field from = message["from"];
  PlayOn request{.tick = from["tick"].integer(0, max_safe_integer),
                 .reloads = from["reload"].given() && from["reload"].flag(),
                 .create = {.ahead = read_ahead(message),
                            .auth = read_auth(message),
                            .retry_key = read_retry_key(message)}};
  if (from["recording"].given() && !from["session"].given() && !request.reloads) {
    request.recording = from["recording"].text();
    if (request.recording.empty()) from["recording"].refuse("the lines of a recording");
  } else {
    request.session = from["session"].text();
  }
  if (from["token"].given()) request.token = from["token"].text();
  Create& create = request.create;
  read_timing(message, create);
  if (message["bots"].given())
    create.bots = static_cast<int>(message["bots"].integer(0, INT16_MAX));
  return request;
}

Match read_match(const Field& message, const Catalog& catalog, std::string_view text) {
  Match match{.session = read_setting(message, read_game(message, catalog)),
              .text = std::string(text)};
  check_timing(match.session);
  if (message["seed"].given() || match.session.clock == Clock::lockstep)
    throw Invalid("a match is played in real time or over days, with a secret seed");
  if (Header& header = match.session.header; !message["seats"].given()) {
    if (header.game->about.seats.max < 2) throw Invalid("this game has only one seat");
    header.seats = std::max(header.seats, 2);
  }
  if (message["pool"].given()) match.pool = message["pool"].text();
  if (message["room"].given()) {
    if (!match.pool.empty()) throw Invalid("give either pool or room, not both");
    match.room = room_key(message["room"].text());
  }
  if (const Field wait = message["bots_after"]; wait.given()) {
    match.bots_after = wait.integer(0, SessionLimits{}.ticks);
  }
  return match;
}

Join read_join(const Field& message) {
  Join join{.session = message["session"].text()};
  if (message["token"].given()) join.token = message["token"].text();
  if (message["after"].given()) join.after = message["after"].integer(0, max_safe_integer);
  join.auth = read_auth(message);
  join.retry_key = read_retry_key(message);
  join.recap = message["recap"].given() && message["recap"].flag();
  join.spectate = message["spectate"].given() && message["spectate"].flag();
  join.is_for_match = message["for_match"].given() && message["for_match"].flag();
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
  if (game->role_of(input.action) == ActionRole::backend) {
    throw Refusal(ErrorCode::bad_action,
                  "only the backend can send " + excerpt(message["action"]["kind"].text()),
                  input.seq);
  }
  return input;
}

Step read_step(const Field& message) {
  const Field until = message["until"];
  if (until.type() == Field::Type::text && until.text() == "settled") return {};
  if (until.type() != Field::Type::number) until.refuse("a tick or \"settled\"");
  return {until.integer(0, max_safe_integer)};
}

Request read_message(const Field& message, const Catalog& catalog, const GameType* playing,
                     std::string_view text) {
  const Type type = read_type(message);
  const bool enters = type == Type::create || type == Type::join || type == Type::match;
  if (enters && playing) {
    throw Refusal(ErrorCode::not_allowed, "this connection is in a session: leave it first");
  }
  if (!enters && !playing && type != Type::input) throw outside_a_session();

  switch (type) {
    case Type::create:
      if (message["from"].given()) return read_play_on(message);
      if (message["contest"].given()) return read_compete(message);
      return read_create(message, read_game(message, catalog));
    case Type::match: return read_match(message, catalog, text);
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
    return read_message(message.root(), catalog, playing, text);
  });
}

Create read_create(const Field& message, const GameType& game) {
  Create create = read_setting(message, game);
  create.secret_seed = !message["seed"].given();
  if (!create.secret_seed) create.header.seed = read_seed(message["seed"]);
  check_timing(create);
  if (const Field bots = message["bots"]; bots.given()) {
    const int seats = message["seats"].given() ? create.header.seats : game.about.seats.max;
    create.bots = static_cast<int>(bots.integer(0, seats - 1));
    create.header.seats = std::max(create.header.seats, create.bots + 1);
  }
  return create;
}

void check_timing(const Create& create) {
  if (create.clock == Clock::correspondence) {
    if (create.header.game->about.pace != Pace::turns)
      throw Invalid("the correspondence clock is for games with turns, and this one is real-time");
    if (create.turn_timeout > 0)
      throw Invalid("the correspondence clock takes move_time, in seconds, and no turn_timeout");
  } else if (create.move_time > 0) {
    throw Invalid("move_time is for the correspondence clock");
  }
  if (create.ahead &&
      (create.clock != Clock::realtime || create.header.game->about.pace != Pace::turns)) {
    throw Invalid("ahead is for games with turns, on the real-time clock");
  }
  if (create.turn_timeout > 0 && create.clock == Clock::realtime &&
      create.header.game->about.pace != Pace::turns) {
    throw Invalid("turn_timeout is for games with turns, or for the lockstep clock");
  }
}

const GameType& read_game(const Field& message, const Catalog& catalog, std::optional<int> rules) {
  const std::string name = message["game"].text();
  return *refuse_as(ErrorCode::unknown_game,
                    [&] { return rules ? &catalog.find(name, *rules) : &catalog.latest(name); });
}

std::optional<int> read_rules(const Field& message) {
  if (!message["rules"].given()) return std::nullopt;
  return static_cast<int>(message["rules"].integer(1, std::numeric_limits<int>::max()));
}

std::string room_key(std::string_view code) {
  std::string key;
  for (const char letter : code) {
    if (letter != ' ')
      key += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
  }
  if (key.empty()) throw Invalid("a room's code must not be empty");
  return key;
}

std::string type_of_request(std::string_view text) try {
  const Document message(text);
  return message.root()["type"].text();
} catch (const Invalid&) {
  return "";
}

std::optional<Seq> seq_of(const SessionRequest& request) {
  const auto* command = std::get_if<Command>(&request);
  return command && command->seq > 0 ? std::optional(command->seq) : std::nullopt;
}

Tick read_turn_timeout(const Field& timeout) {
  return timeout.integer(ticks_per_second, SessionLimits{}.ticks);
}

std::int64_t read_move_time(const Field& seconds) {
  return seconds.integer(1, 30 * default_move_time);
}

Clock read_clock(const Field& clock) {
  return static_cast<Clock>(clock.choice({"realtime", "lockstep", "correspondence"}));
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
