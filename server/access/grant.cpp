#include "server/access/grant.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "proto/json/fields_json.hpp"
#include "proto/recording/lines.hpp"
#include "proto/wire/levels.hpp"
#include "server/access/tokens.hpp"

namespace gridstep::server {

using proto::Field;

void refuse_token(std::string_view cause) {
  throw proto::Refusal(proto::ErrorCode::bad_token,
                       fmt::format("the access token is refused: {}", cause));
}

Grant::Grant(proto::Document claims)
    : claims_(std::make_shared<const proto::Document>(std::move(claims))) {
  const Field root = claims_->root();
  // A claim of another type is somebody else's, but these were meant, and would pin nothing.
  for (const char* claim : {"rules", "turn_timeout", "move_time", "rating"}) {
    const std::string text = root[claim].type() == Field::Type::text ? root[claim].text() : "";
    if (!text.empty() && text.find_first_not_of("0123456789.") == std::string::npos)
      root[claim].refuse("a number, with no quotes");
  }
  if (root["sub"].given()) player_ = root["sub"].text();
  if (root["game"].given()) only_game_ = root["game"].text();
  if (root["once"].type() == Field::Type::flag && root["once"].flag() && root["jti"].given()) {
    const std::string issuer = root["iss"].given() ? root["iss"].json() : "";
    once_ = "once:" + hash_token(issuer + root["jti"].json());
  }
}

std::string Grant::shown_name() const {
  constexpr std::size_t longest = 128;
  if (player_.empty() || claims_->root()["name"].type() != Field::Type::text) return "";
  std::string name = claims_->root()["name"].text();
  return name.size() <= longest ? name : "";
}

std::optional<std::int64_t> Grant::rating() const {
  if (!claims_ || claims_->root()["rating"].type() != Field::Type::number) return std::nullopt;
  constexpr auto most = static_cast<double>(proto::max_safe_integer);
  return std::llround(std::clamp(claims_->root()["rating"].number(), -most, most));
}

std::vector<std::string> Grant::proofs(const std::optional<std::string>& retry_key) const {
  std::vector<std::string> proofs;
  if (retry_key) proofs.push_back("key:" + hash_token(proto::quoted(player_) + *retry_key));
  if (!once_.empty()) proofs.push_back(once_);
  return proofs;
}

void Grant::require_creation() const {
  if (!claims_) return;
  const Field claim = claims_->root()["create"];
  // In quotes, it would otherwise allow what it was meant to forbid.
  if (claim.type() == Field::Type::text) refuse_token("create must be true or false, not text");
  if (claim.type() == Field::Type::flag && !claim.flag())
    refuse_token("it has \"create\":false, so it may only join, match and enter contests");
}

void Grant::require(std::string_view game) const {
  if (!only_game_ || *only_game_ == game) return;
  throw proto::Refusal(proto::ErrorCode::bad_token,
                       "the access token is for the game " + proto::excerpt(*only_game_));
}

void Grant::pin(proto::Create& request, const proto::Catalog& catalog) const try {
  if (!claims_) return;
  Header& header = request.header;
  require(*header.game);
  if (request.bots > 0 && pins_anything()) refuse_token("it pins the session, so it gets no bots");

  const Field claims = claims_->root();
  if (const auto rules = integer("rules"); rules && *rules != header.game->about.rules) {
    header.game = &catalog.find(header.game->about.name.view(), proto::read_rules(claims).value());
    const proto::Document config(claims["config"].given() ? "{}" : request.config);
    header.config = header.level.empty() ? proto::read_config(*header.game, config.root("config"))
                                         : proto::level_config(*header.game, header.level);
  }
  if (claims["config"].given()) {
    const GameType& game = *header.game;
    const std::any asked = std::exchange(header.config, proto::read_config(game, claims["config"]));
    if (proto::config_text(game, asked) != proto::config_text(game, header.config))
      header.level.clear();
  }
  if (claims["seats"].given()) header.seats = proto::read_seats(claims["seats"], *header.game);
  if (claims["clock"].given()) request.clock = proto::read_clock(claims["clock"]);
  if (integer("turn_timeout"))
    request.turn_timeout = proto::read_turn_timeout(claims["turn_timeout"]);
  if (integer("move_time")) request.move_time = proto::read_move_time(claims["move_time"]);
  // What was asked for the clock that the token has replaced goes with it.
  if (request.clock == proto::Clock::correspondence) {
    request.ahead = false;
    if (!integer("turn_timeout")) request.turn_timeout = 0;
    proto::check_timing(request);
  } else {
    request.move_time = 0;
  }
  if (claims["seed"].given()) {
    header.seed = proto::read_seed(claims["seed"]);
    request.secret_seed = false;
  }
} catch (const proto::Invalid& invalid) {
  refuse_token(invalid.what());
}

void Grant::pin(proto::Match& request, const proto::Catalog& catalog) const {
  if (request.bots_after && pins_anything())
    refuse_token("it pins the session, so it gets no bots");
  pin(request.session, catalog);
  if (!request.session.secret_seed) refuse_token("it pins a seed, and a match has a secret one");
  if (request.session.clock == proto::Clock::lockstep) {
    refuse_token("it pins the lockstep clock, and a match is played in real time or over days");
  }
}

void Grant::require_unpinned_for_from() const {
  if (pins_anything()) refuse_token("it pins the session, so it gets no `from`");
}

void Grant::require_uploads() const {
  require_player();
  require_creation();
  if (pins_anything() || !once_.empty())
    refuse_token("it is for one session on the server, so it uploads none");
}

void Grant::require_player() const {
  if (player_.empty()) refuse_token("it names no player, as `sub`");
}

void Grant::require_as_pinned(const proto::Create& request, const proto::Catalog& catalog) const {
  proto::Create pinned = request;
  pin(pinned, catalog);
  if (pinned.secret_seed != request.secret_seed || pinned.clock != request.clock ||
      pinned.turn_timeout != request.turn_timeout ||
      proto::header_line(pinned.header) != proto::header_line(request.header)) {
    refuse_token("what it pins is not what the contest is played with");
  }
}

std::optional<std::int64_t> Grant::integer(const char* claim) const try {
  if (!claims_ || claims_->root()[claim].type() != Field::Type::number) return std::nullopt;
  return claims_->root()[claim].integer(-proto::max_safe_integer, proto::max_safe_integer);
} catch (const proto::Invalid&) {
  return std::nullopt;
}

bool Grant::pins_anything() const {
  return pins("config") || pins("seats") || pins("clock") || pins("seed") || integer("rules") ||
         integer("turn_timeout") || integer("move_time");
}

}  // namespace gridstep::server
