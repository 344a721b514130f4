#include "proto/wire/replies.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/json/json_text.hpp"
#include "proto/json/time_text.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::proto {
namespace {

void add_by_seat(OrderedJson& json, const char* key, const std::vector<std::string>& texts) {
  if (std::ranges::all_of(texts, &std::string::empty)) return;
  for (const std::string& text : texts)
    json[key].push_back(text.empty() ? OrderedJson() : OrderedJson(text));
}

void add_presence(OrderedJson& json, const Presence& presence) {
  json["presence"] = presence.seats;
  add_by_seat(json, "players", presence.players);
  add_by_seat(json, "names", presence.names);
  if (!presence.out.empty()) json["out"] = presence.out;
  if (!presence.resigned.empty()) json["resigned"] = presence.resigned;
}

}  // namespace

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
  if (game.script) json["script"] = game.script->digest;
  if (!joined.header.assets.empty()) json["assets"] = joined.header.assets;
  json["seats"] = joined.header.seats;
  if (!joined.header.level.empty()) json["level"] = joined.header.level;
  json["config"] = write_config(game, joined.header.config);
  if (joined.secrets) {
    erase_fields(json["config"], secret_fields(game, joined.header.config));
    json["secrets"] = true;
  }
  json["secret_seed"] = joined.secret_seed;
  json["clock"] = name_of(joined.clock);
  json["tick_rate"] = ticks_per_second;
  add_presence(json, joined.presence);
  if (joined.turn_timeout > 0) json["turn_timeout"] = joined.turn_timeout;
  if (joined.deadline != never) json["deadline"] = joined.deadline;
  if (joined.move_time > 0) json["move_time"] = joined.move_time;
  if (joined.deadline_at > 0) json["deadline_at"] = time_text(joined.deadline_at);
  if (joined.ahead_of) {
    json["ahead"] = true;
    json["now"] = *joined.ahead_of;
  }
  if (!joined.bots.empty()) json["bots"] = joined.bots;
  if (!joined.contest.empty()) json["contest"] = joined.contest;
  return ObjectText(dump(json)).json("snapshot", snapshot_text(snapshot)).finish();
}

std::string snapshot_reply_text(const Snapshot& snapshot) {
  return object_of_type("snapshot").json("snapshot", snapshot_text(snapshot)).finish();
}

std::string stepped_text(Tick tick) {
  return object_of_type("stepped").number("tick", tick).finish();
}

std::string pong_text(Tick tick) {
  return object_of_type("pong").number("tick", tick).finish();
}

std::string left_text() {
  return object_of_type("left").finish();
}

std::string presence_text(const Presence& presence) {
  OrderedJson json{{"type", "presence"}};
  add_presence(json, presence);
  return dump(json);
}

std::string queued_text() {
  return object_of_type("queued").finish();
}

std::string deadline_text(Tick deadline) {
  return object_of_type("deadline")
      .json("tick", deadline == never ? "null" : std::to_string(deadline))
      .finish();
}

std::string deadline_at_text(std::int64_t unix_millis) {
  return ObjectText(deadline_text(never)).text("deadline_at", time_text(unix_millis)).finish();
}

std::string ended_text(Tick tick, Hash hash, std::string_view result,
                       std::optional<std::string_view> seed,
                       const std::optional<std::string>& signed_result, std::string_view fault) {
  ObjectText ended = object_of_type("ended");
  ended.number("tick", tick).json("result", result);
  if (seed) ended.text("seed", *seed);
  ended.text("hash", hash_text(hash));
  if (signed_result) ended.text("signed_result", *signed_result);
  if (!fault.empty()) ended.text("fault", fault);
  return ended.finish();
}

std::string error_text(const Refusal& refusal) {
  ObjectText error = object_of_type("error");
  error.text("code", name_of(refusal.code)).text("message", refusal.what());
  if (refusal.seq) error.number("seq", *refusal.seq);
  return error.finish();
}

Refusal read_error(std::string_view text) {
  const Document error(text);
  auto code = ErrorCode::rules_mismatch;
  while (code != ErrorCode::bad_message && name_of(code) != error.root()["code"].text()) {
    code = static_cast<ErrorCode>(static_cast<int>(code) - 1);
  }
  return {code, error.root()["message"].text()};
}

}  // namespace gridstep::proto
