#include "server/session/session_log.hpp"

#include <algorithm>
#include <utility>

#include "proto/recording/lines.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::server {

using Kind = Entry::Kind;

void SessionLog::turn_timeout(Tick ticks) {
  append({.kind = Kind::turn_timeout, .number = ticks});
}

void SessionLog::seat(Seat seat, std::string token_hash, std::string player) {
  if (!player.empty()) append({.kind = Kind::player, .seat = seat, .text = std::move(player)});
  append({.kind = Kind::seat, .seat = seat, .text = std::move(token_hash)});
}

void SessionLog::command(const GameType& game, const Command& command) {
  append({.kind = Kind::command,
          .tick = command.tick,
          .seat = command.seat,
          .text = proto::command_line(game, command)});
}

void SessionLog::check(const Simulation& simulation) {
  check_in_passing(simulation);
  depend_on(last_check_ticket_);
}

void SessionLog::check_in_passing(const Simulation& simulation) {
  if (std::exchange(last_check_, simulation.tick()) == simulation.tick()) return;
  const auto hash = static_cast<std::int64_t>(simulation.hash());
  last_check_ticket_ =
      journal_.append(Append{id_, {.kind = Kind::check, .tick = last_check_, .number = hash}});
}

void SessionLog::allow(Seat seat, Tick tick) {
  append({.kind = Kind::allow, .tick = tick, .seat = seat});
}

void SessionLog::start(Tick tick, std::string run, Tick run_tick) {
  append({.kind = Kind::start, .tick = tick, .number = run_tick, .text = std::move(run)});
}

void SessionLog::pause(Tick tick) {
  append({.kind = Kind::pause, .tick = tick});
}

void SessionLog::end(const Simulation& simulation) {
  append({.kind = Kind::end,
          .tick = simulation.tick(),
          .number = static_cast<std::int64_t>(simulation.hash()),
          .text = proto::result_text(*simulation.result())});
}

void SessionLog::depend_on(Ticket ticket) {
  ticket_ = std::max(ticket_, ticket);
}

void SessionLog::append(Entry entry) {
  ticket_ = journal_.append(Append{id_, std::move(entry)});
}

}  // namespace gridstep::server
