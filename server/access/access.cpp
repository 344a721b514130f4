#include "server/access/access.hpp"

#include <fmt/format.h>

#include <chrono>
#include <jwt/jwt.hpp>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/wire/frame_text.hpp"
#include "server/access/tokens.hpp"

namespace gridstep::server {
namespace {

using proto::Document;
using proto::Field;
using proto::Invalid;

// Tells a signed result from an access token, since one secret signs both.
constexpr const char* result_audience = "gridstep-result";
constexpr const char* practice_audience = "gridstep-practice";

Document decode(std::string_view part) {
  return Document(from_base64url(part));
}

double seconds_in(const Field& claim) {
  if (claim.type() != Field::Type::number) claim.refuse("a time in seconds since 1970");
  return claim.number();
}

void check_time(const Field& claims, std::chrono::duration<double> now) {
  if (seconds_in(claims["exp"]) <= now.count()) throw Invalid("it has expired");
  // A token is often used the moment it is issued, by a backend whose clock may be ahead of ours.
  constexpr double leeway = 60;
  if (claims["nbf"].given() && seconds_in(claims["nbf"]) > now.count() + leeway) {
    throw Invalid("it is not valid yet");
  }
}

bool is_text(const Field& claim, std::string_view text) {
  return claim.type() == Field::Type::text && claim.text() == text;
}

}  // namespace

Grant Access::admit(const std::optional<std::string>& token, const std::string& session) const try {
  if (!needs_tokens()) return {};
  if (!token) throw Invalid("there is none; this server needs one, as `auth`");
  Document document = signed_claims(*token);
  const Field claims = document.root();
  check_parties(claims);
  check_time(claims, std::chrono::milliseconds(time_.unix_millis()));
  if (claims["session"].given() && claims["session"].text() != session) {
    throw Invalid("it is for another session");
  }
  return Grant(std::move(document));
} catch (const Invalid& invalid) {
  refuse_token(invalid.what());
}

Grant Access::admit(const proto::Join& request) const {
  // A seat's own token was issued on an access token, and must outlast it.
  return request.token ? Grant{} : admit(request.auth, request.session);
}

Grant Access::admit_if_valid(const std::optional<std::string>& token,
                             const std::string& session) const try {
  return token ? admit(token, session) : Grant{};
} catch (const proto::Refusal&) {
  return {};
}

std::optional<std::string> Access::sign(const Outcome& outcome) const {
  if (!signs()) return std::nullopt;
  auto header = proto::OrderedJson::parse(outcome.header);
  proto::OrderedJson claims{{"aud", outcome.is_practice ? practice_audience : result_audience},
                            {"session", outcome.session}};
  for (const char* member : {"game", "rules", "config"}) claims[member] = std::move(header[member]);
  proto::erase_fields(claims["config"], outcome.secret_fields);
  if (header.contains("level")) claims["level"] = header["level"];
  if (outcome.is_from_device) claims["device"] = true;
  if (!outcome.contest_is_open) claims["seed"] = header["seed"];
  claims["secret_seed"] = outcome.secret_seed;
  claims["clock"] = outcome.clock;
  claims["players"] = outcome.players;
  if (!outcome.bots.empty()) claims["bots"] = outcome.bots;
  if (!outcome.contest.empty()) claims["contest"] = outcome.contest;
  if (!outcome.tags.empty()) claims["tags"] = proto::OrderedJson::parse(outcome.tags);
  claims["tick"] = outcome.tick;
  claims["result"] = proto::parse_json(outcome.result);
  // It depends on the secrets, and so could be compared with the hashes of practice games.
  if (!outcome.contest_is_open) claims["hash"] = proto::hash_text(outcome.hash);
  const std::string text = to_base64url(proto::dump({{"alg", "HS256"}, {"typ", "JWT"}})) + "." +
                           to_base64url(proto::dump(claims));
  return text + "." + signature_of(text);
}

std::string Access::signature_of(std::string_view text) const {
  const auto [bytes, error] =
      jwt::HMACSign<jwt::algo::HS256>::sign(options_.secret, {text.data(), text.size()});
  if (error) throw std::system_error(error);
  return to_base64url(bytes);
}

// Not `jwt::decode`: it parses before it verifies, with no limit on depth, and compares signatures
// in a time that depends on where they differ.
Document Access::signed_claims(std::string_view token) const {
  const std::size_t first_dot = token.find('.');
  const std::size_t last_dot = token.rfind('.');
  if (first_dot == last_dot) throw Invalid("it is not a JWT");
  const std::string_view text = token.substr(0, last_dot);
  const std::string_view signature = token.substr(last_dot + 1);

  const bool is_ours = signs() && same_hash(signature, signature_of(text));
  const char* const not_ours = "it is not signed with HS256 and this server's secret";
  if (!is_ours && !options_.keys) throw Invalid(not_ours);
  const Document document = decode(token.substr(0, first_dot));
  const Field header = document.root();
  if (header["crit"].given()) {
    throw Invalid("its header has `crit`, and this server knows no extension");
  }
  if (is_ours) {
    header["alg"].choice({"HS256"});
  } else {
    if (signs() && is_text(header["alg"], "HS256")) throw Invalid(not_ours);
    header["alg"].choice({"RS256", "ES256"});
    options_.keys->verify(header["alg"].text(), header["kid"].given() ? header["kid"].text() : "",
                          text, from_base64url(signature));
  }
  return decode(text.substr(first_dot + 1));
}

void Access::check_parties(const Field& claims) const {
  // An access token of Amazon Cognito names its app in another claim.
  const bool names_client = !claims["aud"].given() && is_text(claims["token_use"], "access");
  const Field audience = claims[names_client ? "client_id" : "aud"];
  if (is_text(audience, result_audience) || is_text(audience, practice_audience))
    throw Invalid("it is a signed result");
  if (!options_.issuer.empty() && !is_text(claims["iss"], options_.issuer)) {
    claims["iss"].refuse("the issuer " + proto::quoted(options_.issuer));
  }
  if (options_.audience.empty() || is_text(audience, options_.audience)) return;
  for (std::ptrdiff_t i = 0; i < audience.size(); ++i) {
    if (is_text(audience.item(i), options_.audience)) return;
  }
  audience.refuse("the audience " + proto::quoted(options_.audience));
}

}  // namespace gridstep::server
