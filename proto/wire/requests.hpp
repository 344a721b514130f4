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

enum class Clock { realtime, lockstep };

constexpr std::string_view name_of(Clock clock) {
  return clock == Clock::realtime ? "realtime" : "lockstep";
}

struct Create {
  /// Its seed is empty if that is to be secret.
  Header header;
  bool secret_seed = false;
  Clock clock = Clock::realtime;
  /// 0 for none.
  Tick turn_timeout = 0;
  std::optional<std::string> auth;
};

struct Join {
  std::string session;
  std::optional<std::string> token;
  std::optional<Tick> after;
  bool spectate = false;
  std::optional<std::string> auth;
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
using Request = std::variant<Create, Join, SessionRequest>;

/// `playing` is the game of the connection's session, or null outside one. Throws a `Refusal`.
Request read_request(std::string_view text, const Catalog& catalog, const GameType* playing,
                     int max_depth = max_json_depth);

/// The `seq` that an error about this request should name.
std::optional<Seq> seq_of(const SessionRequest& request);

Clock read_clock(const Field& clock);

/// Text, or an integer that stands for its digits.
std::string read_seed(const Field& seed);
/// The game's lowest number if it is left out.
int read_seats(const Field& seats, const GameType& game);

}  // namespace gridstep::proto
