#include "server/host/set_up.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "proto/json/fields_json.hpp"
#include "proto/recording/lines.hpp"
#include "proto/wire/levels.hpp"
#include "server/host/session_log.hpp"

namespace gridstep::server {
namespace {

// Whether its config is the default, or one of the game's levels.
bool has_authors_config(const Header& header) {
  const GameType& game = *header.game;
  if (!header.level.empty()) return true;
  const std::string config = proto::config_text(game, header.config);
  const auto is_its_level = [&](const std::string& text) {
    const proto::Document level(text);
    return config == proto::config_text(game, proto::read_config(game, level.root("config")));
  };
  return config == proto::config_text(game, {}) ||
         std::ranges::any_of(game.about.levels, is_its_level);
}

bool is_upload(const Plan& plan) {
  return plan.prefix && plan.prefix->origin.empty();
}

bool is_practice(const Plan& plan) {
  const auto [seed, clock, config] = plan.players_choices;
  return plan.prefix || (seed && !plan.request.secret_seed) ||
         (clock && plan.request.clock == proto::Clock::lockstep) ||
         (config && !has_authors_config(plan.request.header));
}

void require_playable(const Plan& plan, const Simulation& simulation) {
  using proto::ErrorCode;
  const proto::Create& request = plan.request;
  if (simulation.keeps_secrets() && request.header.seats > 1 && plan.shows_seed_to_player &&
      !request.secret_seed) {
    throw proto::Refusal(
        ErrorCode::not_allowed,
        plan.prefix
            ? "this session has secrets, and whoever played on from its recording would know them"
            : "this session has secrets, and whoever chose its seed or has it in their token would "
              "know them: leave the seed out, or have the backend create the session");
  }
  if (const Tick last = request.header.limits.ticks; request.turn_timeout >= last) {
    throw proto::Refusal(
        ErrorCode::bad_message,
        fmt::format("turn_timeout must be below {}, the limit on a session's ticks", last));
  }
}

void add_seats(const Plan& plan, std::vector<Entry>& entries) {
  using Kind = Entry::Kind;
  for (Seat seat = 0; const Plan::Holder& holder : plan.holders) {
    if (!holder.player.empty()) {
      entries.push_back({.kind = Kind::player, .seat = seat, .text = holder.player});
      if (holder.proofs.empty()) entries.push_back({.kind = Kind::reserved, .seat = seat});
    }
    for (const std::string& proof : holder.proofs) {
      entries.push_back(
          {.kind = plan.has_creator ? Kind::seat : Kind::reserved, .seat = seat, .text = proof});
    }
    ++seat;
  }
  const Seat seats = plan.request.header.seats;
  for (Seat seat = seats - plan.request.bots; seat < seats; ++seat) {
    entries.push_back({.kind = Kind::bot, .seat = seat});
  }
}

void add_terms(const Plan& plan, const Simulation& simulation, std::int64_t now,
               std::vector<Entry>& entries) {
  using Kind = Entry::Kind;
  const proto::Create& request = plan.request;
  if (request.ahead && request.clock == proto::Clock::realtime)
    entries.push_back({.kind = Kind::ahead});
  if (simulation.keeps_secrets()) entries.push_back({.kind = Kind::secrets});
  if (is_practice(plan)) entries.push_back({.kind = Kind::practice});
  if (request.turn_timeout > 0)
    entries.push_back({.kind = Kind::turn_timeout, .number = request.turn_timeout});
  if (request.clock == proto::Clock::correspondence)
    entries.push_back({.kind = Kind::move_time, .number = request.move_time});
  if (!plan.tags.empty()) entries.push_back({.kind = Kind::tags, .text = plan.tags});
  if (const auto& contest = plan.contest)
    entries.push_back({.kind = Kind::attempt, .number = now, .text = proto::dump(contest->json())});
  if (is_upload(plan)) {
    entries.push_back({.kind = Kind::device});
  } else if (plan.prefix) {
    entries.push_back({.kind = Kind::origin, .text = plan.prefix->origin});
  }
}

}  // namespace

Simulation start_simulation(const Header& header, const Limits& limits) try {
  Simulation simulation(header);
  if (const std::size_t cells = simulation.cells(); std::cmp_greater(cells, limits.board_cells)) {
    throw ConfigError(
        fmt::format("the boards have {} cells, and this server's limit on board size is {}", cells,
                    limits.board_cells));
  }
  return simulation;
} catch (const std::exception& error) {
  throw proto::Refusal(proto::ErrorCode::bad_config, error.what());
}

NewSession set_up(const std::string& id, Plan plan, const Limits& limits, const Time& time,
                  Entropy& entropy) {
  // 1. The game.
  Header& header = plan.request.header;
  if (plan.request.secret_seed && header.seed.empty()) header.seed = entropy.secret();
  const bool is_over_days = plan.request.clock == proto::Clock::correspondence;
  plan.request.move_time = plan.request.seconds_per_move();
  if (!plan.prefix) {
    header.limits = limits.session;
    header.rejects_out_of_turn = is_over_days;
    header.assets = proto::assets_digest(*header.game);
  }
  Simulation simulation =
      plan.prefix ? std::move(plan.prefix->simulation) : start_simulation(header, limits);
  require_playable(plan, simulation);

  // 2. The start of its log.
  const std::int64_t now = time.unix_millis();
  auto creation = std::make_shared<Creation>(
      Creation{.info = {.id = id,
                        .created = now / 1000,
                        .game = header.game->about.name.str(),
                        .lockstep = plan.request.clock == proto::Clock::lockstep,
                        .secret_seed = plan.request.secret_seed,
                        .header = proto::header_line(header)},
               .rules = header.game->about.rules,
               .seats = header.seats,
               .names = std::move(plan.names),
               .level = header.level});
  std::vector<Entry>& entries = creation->entries;
  add_seats(plan, entries);
  add_terms(plan, simulation, now, entries);
  SessionParts parts{id, header, Terms(creation->info), std::move(simulation)};
  if (is_over_days) {
    parts.turn = Turn::of(parts.simulation, now + 1000 * plan.request.move_time);
    entries.push_back(parts.turn.entry());
    // Nobody need come for the set-up to play out, or for a bot to begin.
    if (!parts.simulation.settled() || parts.simulation.result() || plan.request.bots > 0)
      parts.deadline = now;
  }
  if (plan.is_matched && !is_over_days)
    parts.deadline = now + std::int64_t{1000} * limits.arrival_seconds;
  if (const auto& contest = plan.contest) {
    parts.deadline = contest->closes_at;
    creation->contest = {contest->name, header.seed, contest->closes_at / 1000};
  }
  if (parts.deadline != 0) entries.push_back(deadline_entry(parts.deadline));

  // 3. What follows from that log, as it would in a rebuild.
  parts.seats.add_up_to(header.seats);
  for (const Entry& entry : entries) {
    parts.terms.note(entry);
    parts.seats.note(entry);
  }
  if (plan.prefix) {
    for (const Command& command : plan.prefix->commands) {
      parts.seats.note(command,
                       entries.emplace_back(command_entry(*header.game, command)).text.size());
    }
    parts.commands = plan.prefix->commands.size();
  }
  parts.end_is_logged = is_upload(plan);
  entries.push_back(parts.end_is_logged ? end_entry(parts.simulation)
                                        : check_entry(parts.simulation));
  return {std::move(parts), std::move(creation)};
}

}  // namespace gridstep::server
