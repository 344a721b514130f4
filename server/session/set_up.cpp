#include "server/session/set_up.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "proto/recording/lines.hpp"
#include "server/services/tokens.hpp"
#include "server/session/session_log.hpp"

namespace gridstep::server {
namespace {

using Kind = Entry::Kind;

SessionParts parts_of(const std::string& id, proto::Create& request, const Limits& limits) try {
  Header& header = request.header;
  if (request.secret_seed && header.seed.empty()) header.seed = new_secret();
  header.limits = limits.session;
  SessionParts parts{.info = {.id = id,
                              .created = unix_time(),
                              .game = header.game->about.name.str(),
                              .lockstep = request.clock == proto::Clock::lockstep,
                              .secret_seed = request.secret_seed,
                              .header = proto::header_line(header)},
                     .header = header,
                     .simulation = Simulation(header),
                     .seats = std::vector<SeatRecord>(static_cast<std::size_t>(header.seats)),
                     .turn_timeout = request.turn_timeout};
  if (const std::size_t cells = parts.simulation.cells();
      std::cmp_greater(cells, limits.board_cells)) {
    throw ConfigError(
        fmt::format("the boards have {} cells, and this server's limit on board size is {}", cells,
                    limits.board_cells));
  }
  return parts;
} catch (const std::exception& error) {
  throw proto::Refusal(proto::ErrorCode::bad_config, error.what());
}

std::vector<Entry> seat_entries(const Plan& plan) {
  std::vector<Entry> entries;
  for (Seat seat = 0; const Plan::Holder& holder : plan.holders) {
    // A creator's seat is simply taken, as any node understands.
    const Kind kind = plan.has_creator ? Kind::seat : Kind::reserved;
    if (!holder.player.empty()) {
      entries.push_back({.kind = Kind::player, .seat = seat, .text = holder.player});
      if (holder.proofs.empty()) entries.push_back({.kind = Kind::reserved, .seat = seat});
    }
    for (const std::string& proof : holder.proofs) {
      entries.push_back({.kind = kind, .seat = seat, .text = proof});
    }
    ++seat;
  }
  const Seat seats = plan.request.header.seats;
  for (Seat seat = seats - plan.request.bots; seat < seats; ++seat) {
    entries.push_back({.kind = Kind::bot, .seat = seat});
  }
  return entries;
}

}  // namespace

Plan plan_of(proto::Create request, const Grant& grant) {
  const std::vector<std::string> proofs = grant.proofs(request.retry_key);
  return {std::move(request), {{grant.player(), proofs}}, proofs, true};
}

NewSession set_up(const std::string& id, Plan plan, const Limits& limits) {
  SessionParts parts = parts_of(id, plan.request, limits);
  if (plan.has_creator && plan.names.empty() && plan.request.bots == 0) return {std::move(parts)};

  auto founding = std::make_shared<Founding>(Founding{.info = parts.info,
                                                      .entries = seat_entries(plan),
                                                      .names = std::move(plan.names),
                                                      .is_kept = plan.has_creator});
  std::vector<Entry>& entries = founding->entries;
  for (const Entry& entry : entries)
    parts.seats.at(static_cast<std::size_t>(entry.seat)).note(entry);
  if (!plan.has_creator || plan.request.bots > 0 || plan.contest)
    entries.push_back(feature_entry());
  if (parts.turn_timeout > 0)
    entries.push_back({.kind = Kind::turn_timeout, .number = parts.turn_timeout});
  if (plan.arrive_by) entries.push_back({.kind = Kind::deadline, .number = *plan.arrive_by});
  if (const auto& contest = plan.contest) {
    parts.attempt = std::make_shared<const Attempt>(Attempt{*contest, unix_millis()});
    founding->contest = {contest->name, parts.header.seed, contest->closes_at / 1000};
    entries.push_back({.kind = Kind::attempt,
                       .number = parts.attempt->began,
                       .text = proto::dump(contest->json())});
    entries.push_back({.kind = Kind::deadline, .number = contest->closes_at});
  }
  entries.push_back(check_entry(parts.simulation));
  return {std::move(parts), std::move(founding)};
}

}  // namespace gridstep::server
