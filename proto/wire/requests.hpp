#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "gridstep/simulation.hpp"
#include "proto/json/json.hpp"
#include "proto/wire/catalog.hpp"
#include "proto/wire/refusal.hpp"

// What clients send.
namespace gridstep::proto {

enum class Clock { realtime, lockstep, correspondence };

constexpr std::string_view name_of(Clock clock) {
  if (clock == Clock::correspondence) return "correspondence";
  return clock == Clock::realtime ? "realtime" : "lockstep";
}

inline constexpr std::int64_t default_move_time = 86'400;

struct Create {
  /// Its seed is empty if that is to be secret.
  Header header;
  bool secret_seed = false;
  Clock clock = Clock::realtime;
  /// 0 for none.
  Tick turn_timeout = 0;
  /// In seconds, for the correspondence clock. 0 for the default.
  std::int64_t move_time = 0;
  /// Turns are sent ahead.
  bool ahead = false;
  /// How many of the last seats they take.
  int bots = 0;
  /// As it was sent, since other rules have other defaults.
  std::string config = "null";
  std::optional<std::string> auth;
  std::optional<std::string> retry_key;

  /// 0 on any other clock.
  std::int64_t seconds_per_move() const {
    return clock == Clock::correspondence && move_time == 0 ? default_move_time : move_time;
  }
};

/// A `create` that names a contest.
struct Compete {
  std::string contest;
  bool ahead = false;
  std::optional<std::string> auth;
  std::optional<std::string> retry_key;
};

/// A `create` with `from`.
struct PlayOn {
  /// One of the two is empty.
  std::string session;
  std::string recording;
  Tick tick = 0;
  /// For `serve --watch`: with the script as it is now, and all seats as they were taken. The
  /// sender takes that of `token`, or watches.
  bool reloads = false;
  std::optional<std::string> token;
  /// Its header is not known yet.
  Create create;
};

struct Match {
  Create session;
  std::string pool;
  /// As `room_key` gives it. Empty for none.
  std::string room;
  std::optional<Tick> bots_after;
  /// The whole message, for the node that has the queue.
  std::string text;
};

struct Join {
  std::string session;
  std::optional<std::string> token;
  std::optional<Tick> after;
  /// Without `after`, it goes back to before the moves that others have made since the seat's last.
  bool recap = false;
  bool spectate = false;
  std::optional<std::string> auth;
  std::optional<std::string> retry_key;
  /// The server makes it for a client that it has matched, so it is no sign of life.
  bool is_for_match = false;
};

struct Step {
  /// None stands for "settled".
  std::optional<Tick> until;
};

struct AskSnapshot {};
struct Ping {};
struct Leave {};

/// For a connection that is in a session. A `Command` has no tick or seat yet.
using SessionRequest = std::variant<Command, Step, AskSnapshot, Ping, Leave>;
using Request = std::variant<Create, Join, Compete, PlayOn, Match, SessionRequest>;

/// `playing` is the game of the connection's session, or null outside one. Throws a `Refusal`.
Request read_request(std::string_view text, const Catalog& catalog, const GameType* playing,
                     int max_depth = max_json_depth);

/// The fields of a `create` that say what is played. Throws a `Refusal` or `Invalid`.
Create read_create(const Field& message, const GameType& game);
/// That which `message` names, in the version `rules` or else the latest. Throws as `read_create`.
const GameType& read_game(const Field& message, const Catalog& catalog,
                          std::optional<int> rules = {});

/// Throws `Invalid` if the game can't have that clock, or those times or `ahead` on it.
void check_timing(const Create& create);
/// The field `rules`, where a backend may give it.
std::optional<int> read_rules(const Field& message);

/// The same for all ways to type one code. Throws `Invalid` if nothing is left of it.
std::string room_key(std::string_view code);

/// Empty if it has none.
std::string type_of_request(std::string_view text);

/// The `seq` that an error about this request should name.
std::optional<Seq> seq_of(const SessionRequest& request);

Tick read_turn_timeout(const Field& timeout);
std::int64_t read_move_time(const Field& seconds);
Clock read_clock(const Field& clock);

/// Text, or an integer that stands for its digits.
std::string read_seed(const Field& seed);
/// The game's lowest number if it is left out.
int read_seats(const Field& seats, const GameType& game);

}  // namespace gridstep::proto
