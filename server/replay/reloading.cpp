#include "server/replay/reloading.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "proto/json/fields_json.hpp"
#include "proto/rerecord/retiming.hpp"
#include "proto/wire/levels.hpp"
#include "proto/wire/refusal.hpp"

namespace gridstep::server {
namespace {

// What the player didn't choose follows the new script's defaults.
std::any reloaded_config(const Header& old, const GameType& game) try {
  proto::Json chosen = proto::Json(proto::write_config(*old.game, old.config));
  const std::function<void(proto::Json&, const proto::Json&)> drop = [&](auto& given,
                                                                         const auto& usual) {
    for (const auto& field : usual.items()) {
      if (!given.contains(field.key())) continue;
      if (given[field.key()] == field.value()) {
        given.erase(field.key());
      } else if (field.value().is_object()) {
        drop(given[field.key()], field.value());
      }
    }
  };
  drop(chosen, proto::write_config(*old.game, {}));
  const proto::Document config(chosen.dump());
  return proto::read_config(game, config.root("config"));
} catch (const proto::Invalid& invalid) {
  throw proto::Refusal(proto::ErrorCode::bad_config, invalid.what());
}

std::optional<Command> reloaded_command(const Command& old, const GameType& old_game,
                                        const Header& header) try {
  if (old.kind >= CommandKind::stop) return std::nullopt;
  return std::get<Command>(proto::read_line(proto::command_line(old_game, old), header));
} catch (const proto::Invalid&) {
  return std::nullopt;
}

proto::PlayHistory history_of(const Scenario& scenario) {
  proto::PlayHistory history;
  ScenarioFeed feed(scenario);
  Playback playback(Simulation(scenario.header), feed);
  while (const Frame* frame = playback.next()) history.add(*frame);
  return history;
}

}  // namespace

Header reloaded_header(Header old, const GameType& game, const SessionLimits& limits) {
  const bool has_level = std::ranges::count(proto::level_ids(game.about), old.level) > 0;
  return {.game = &game,
          .seed = old.seed,
          .seats = old.seats,
          .config = has_level ? proto::level_config(game, old.level) : reloaded_config(old, game),
          .limits = limits,
          .rejects_out_of_turn = old.rejects_out_of_turn,
          .level = has_level ? std::move(old.level) : "",
          .assets = proto::assets_digest(game)};
}

Scenario reloaded_scenario(const Scenario& old, const Header& header) {
  Scenario wanted{header, {}, old.last_tick};
  for (const Command& command : old.commands) {
    if (std::optional<Command> kept = reloaded_command(command, *old.header.game, header))
      wanted.commands.push_back(*std::move(kept));
  }
  if (header.game->about.pace != Pace::turns ||
      std::ranges::none_of(wanted.commands, &Command::repeat))
    return wanted;
  try {
    const proto::Recorded recorded{old, proto::EndLine{old.last_tick}, history_of(old)};
    return proto::retime_play(recorded, wanted, proto::Timing::at_milestones).scenario;
  } catch (const ConfigError& error) {
    throw proto::Refusal(proto::ErrorCode::bad_config, error.what());
  }
}

}  // namespace gridstep::server
