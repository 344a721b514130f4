#include "server/cluster/peer_messages.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace gridstep::server {

std::string join_text(const proto::Join& request) {
  proto::OrderedJson join{{"type", "join"}, {"session", request.session}};
  if (request.token) join["token"] = *request.token;
  if (request.after) join["after"] = *request.after;
  if (request.recap) join["recap"] = true;
  if (request.spectate) join["spectate"] = true;
  if (request.auth) join["auth"] = *request.auth;
  if (request.retry_key) join["retry_key"] = *request.retry_key;
  if (request.is_for_match) join["for_match"] = true;
  return proto::dump(join);
}

std::string command_text(const AddressedCommand& command) {
  return proto::dump({{"type", "command"},
                      {"session", command.session},
                      {"kind", static_cast<int>(command.command.kind)},
                      {"player", command.command.player},
                      {"seat", command.command.seat},
                      {"action", command.command.action},
                      {"key", command.command.key}});
}

AddressedCommand read_command(std::string_view text) {
  using Kind = AdminCommand::Kind;
  const proto::Document document(text);
  const proto::Field message = document.root();
  return {message["session"].text(),
          {static_cast<Kind>(message["kind"].integer(0, static_cast<int>(Kind::forget))),
           message["player"].text(), static_cast<Seat>(message["seat"].integer(0, INT32_MAX)),
           message["action"].text(), message["key"].text()}};
}

std::string obeyed_text(const AdminAnswer& answer) {
  proto::OrderedJson json{{"type", "obeyed"}, {"waiting", answer.waiting}};
  if (answer.outcome) {
    json["tick"] = answer.outcome->tick;
    json["rejection"] = answer.outcome->rejection.view();
  }
  return proto::dump(json);
}

AdminAnswer read_obeyed(std::string_view text) {
  const proto::Document document(text);
  const proto::Field message = document.root();
  if (!message["tick"].given())
    return {.waiting = message["waiting"].integer(0, proto::max_safe_integer)};
  return {.outcome = BackendOutcome{message["tick"].integer(0, proto::max_safe_integer),
                                    Name(message["rejection"].text())}};
}

std::string matched_text(const Matched& matched) {
  proto::OrderedJson json{{"type", "matched"}, {"session", matched.session}};
  if (matched.token) json["token"] = *matched.token;
  return proto::dump(json);
}

Matched read_matched(std::string_view text) {
  const proto::Document document(text);
  const proto::Field token = document.root()["token"];
  return {document.root()["session"].text(),
          token.given() ? std::optional(token.text()) : std::nullopt};
}

std::string_view type_of_reply(std::string_view text) {
  text.remove_prefix(std::min(text.size(), std::string_view(R"({"type":")").size()));
  return text.substr(0, text.find('"'));
}

}  // namespace gridstep::server
