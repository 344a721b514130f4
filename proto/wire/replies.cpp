#include "proto/wire/replies.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {

std::string joined_text(const Joined& joined, const Snapshot& snapshot) {
  const GameType& game = *joined.header.game;
  OrderedJson json;
  json["type"] = "joined";
  json["protocol"] = protocol_version;
  json["session"] = joined.session;
  json["seat"] = nullptr;
  if (const auto& player = joined.player) {
    json["seat"] = player->seat;
    json["token"] = player->token;
    json["last_seq"] = player->last_seq;
    json["board"] = player->board;
    if (player->allowed) json["allowed"] = *player->allowed;
  }
  json["game"] = game.about.name.view();
  json["rules"] = game.about.rules;
  json["seats"] = joined.header.seats;
  json["config"] = write_config(game, joined.header.config);
  json["secret_seed"] = joined.secret_seed;
  json["clock"] = name_of(joined.clock);
  json["tick_rate"] = ticks_per_second;
  json["presence"] = joined.presence;
  if (joined.turn_timeout > 0) json["turn_timeout"] = joined.turn_timeout;

  std::string text = dump(json);
  text.pop_back();
  return fmt::format(R"({},"snapshot":{}}})", text, snapshot_text(snapshot));
}

std::string snapshot_reply_text(const Snapshot& snapshot) {
  return fmt::format(R"({{"type":"snapshot","snapshot":{}}})", snapshot_text(snapshot));
}

std::string stepped_text(Tick tick) {
  return fmt::format(R"({{"type":"stepped","tick":{}}})", tick);
}

std::string pong_text(Tick tick) {
  return fmt::format(R"({{"type":"pong","tick":{}}})", tick);
}

std::string left_text() {
  return R"({"type":"left"})";
}

std::string presence_text(const Presence& presence) {
  return fmt::format(R"({{"type":"presence","presence":["{}"]}})", fmt::join(presence, "\",\""));
}

std::string ended_text(const Simulation& simulation, std::string_view seed,
                       const std::optional<std::string>& signed_result) {
  return fmt::format(R"({{"type":"ended","tick":{},"result":{},"seed":{},"hash":"{}"{}}})",
                     simulation.tick(), result_text(*simulation.result()), proto::quoted(seed),
                     hash_text(simulation.hash()),
                     signed_result ? ",\"signed_result\":" + proto::quoted(*signed_result) : "");
}

std::string error_text(const Refusal& refusal) {
  const std::string seq = refusal.seq ? fmt::format(R"(,"seq":{})", *refusal.seq) : "";
  return fmt::format(R"({{"type":"error","code":"{}","message":{}{}}})", name_of(refusal.code),
                     proto::quoted(refusal.what()), seq);
}

}  // namespace gridstep::proto
