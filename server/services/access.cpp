#include "server/services/access.hpp"

#include <fmt/format.h>

#include <chrono>
#include <jwt/jwt.hpp>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/wire/frame_text.hpp"
#include "server/services/tokens.hpp"

namespace gridstep::server {
namespace {

using proto::Document;
using proto::Field;
using proto::Invalid;

// Tells a signed result from an access token, since one secret signs both.
constexpr const char* result_audience = "gridstep-result";

std::string encode(std::string_view bytes) {
  std::string text = jwt::base64_encode(bytes.data(), bytes.size());
  text.resize(jwt::base64_uri_encode(text.data(), text.size()));
  return text;
}

Document decode(std::string_view part) {
  return Document(jwt::base64_uri_decode(part.data(), part.size()));
}

double seconds_in(const Field& claim) {
  if (claim.type() != Field::Type::number) claim.refuse("a time in seconds since 1970");
  return claim.number();
}

void check_time(const Field& claims) {
  const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
  if (seconds_in(claims["exp"]) <= now.count()) throw Invalid("it has expired");
  // A token is often used the moment it is issued, by a backend whose clock may be ahead of ours.
  constexpr double leeway = 60;
  if (claims["nbf"].given() && seconds_in(claims["nbf"]) > now.count() + leeway) {
    throw Invalid("it is not valid yet");
  }
}

Grant grant_in(const Field& claims, const std::string& session) {
  if (claims["session"].given() && claims["session"].text() != session) {
    throw Invalid("it is for another session");
  }
  Grant grant;
  if (claims["sub"].given()) grant.player = claims["sub"].text();
  if (claims["game"].given()) grant.only_game = claims["game"].text();
  return grant;
}

void pin(const Field& claims, proto::Create& request) {
  Header& header = request.header;
  if (claims["config"].given()) header.config = proto::read_config(*header.game, claims["config"]);
  if (claims["seats"].given()) header.seats = proto::read_seats(claims["seats"], *header.game);
  if (claims["clock"].given()) request.clock = proto::read_clock(claims["clock"]);
  if (claims["seed"].given()) {
    header.seed = proto::read_seed(claims["seed"]);
    request.secret_seed = false;
  }
}

template <class Check>
Grant as_bad_token(Check check) {
  try {
    return check();
  } catch (const Invalid& invalid) {
    throw proto::Refusal(proto::ErrorCode::bad_token,
                         fmt::format("the access token is refused: {}", invalid.what()));
  }
}

}  // namespace

void Grant::require(const GameType& game) const {
  if (!only_game || *only_game == game.about.name.view()) return;
  throw proto::Refusal(proto::ErrorCode::bad_token,
                       "the access token is for the game " + proto::excerpt(*only_game));
}

Grant Access::admit(proto::Create& request) const {
  if (secret_.empty()) return {};
  return as_bad_token([&] {
    const Document claims = claims_in(request.auth);
    Grant grant = grant_in(claims.root(), "");
    grant.require(*request.header.game);
    pin(claims.root(), request);
    return grant;
  });
}

Grant Access::admit(const proto::Join& request) const {
  // A seat's own token was issued on an access token, and must outlast it.
  return request.token ? Grant{} : admit(request.auth, request.session);
}

Grant Access::admit(const std::optional<std::string>& token, const std::string& session) const {
  if (secret_.empty()) return {};
  return as_bad_token([&] {
    const Document claims = claims_in(token);
    return grant_in(claims.root(), session);
  });
}

std::optional<std::string> Access::sign(const Outcome& outcome) const {
  if (secret_.empty()) return std::nullopt;
  const GameType& game = *outcome.header.game;
  proto::OrderedJson claims;
  claims["aud"] = result_audience;
  claims["session"] = outcome.session;
  claims["game"] = game.about.name.view();
  claims["rules"] = game.about.rules;
  claims["config"] = proto::write_config(game, outcome.header.config);
  claims["seed"] = outcome.header.seed;
  claims["secret_seed"] = outcome.secret_seed;
  claims["clock"] = name_of(outcome.clock);
  claims["players"] = outcome.players;
  claims["tick"] = outcome.simulation.tick();
  claims["result"] = proto::parse_json(proto::result_text(*outcome.simulation.result()));
  claims["hash"] = proto::hash_text(outcome.simulation.hash());

  const std::string text =
      encode(R"({"alg":"HS256","typ":"JWT"})") + "." + encode(proto::dump(claims));
  return text + "." + signature_of(text);
}

std::string Access::signature_of(std::string_view text) const {
  const auto [bytes, error] =
      jwt::HMACSign<jwt::algo::HS256>::sign(secret_, {text.data(), text.size()});
  if (error) throw std::system_error(error);
  return encode(bytes);
}

// Not `jwt::decode`: it parses before it verifies, with no limit on depth, and compares signatures
// in a time that depends on where they differ.
Document Access::claims_in(const std::optional<std::string>& token) const {
  if (!token) throw Invalid("there is none; this server needs one, as `auth`");
  const std::string_view text = *token;
  const std::size_t first_dot = text.find('.');
  const std::size_t last_dot = text.rfind('.');
  if (first_dot == last_dot) throw Invalid("it is not a JWT");
  if (!same_hash(text.substr(last_dot + 1), signature_of(text.substr(0, last_dot)))) {
    throw Invalid("it is not signed with HS256 and this server's secret");
  }

  const Document header = decode(text.substr(0, first_dot));
  header.root()["alg"].choice({"HS256"});
  Document claims = decode(text.substr(first_dot + 1, last_dot - first_dot - 1));
  if (const Field audience = claims.root()["aud"];
      audience.type() == Field::Type::text && audience.text() == result_audience) {
    throw Invalid("it is a signed result");
  }
  check_time(claims.root());
  return claims;
}

}  // namespace gridstep::server
