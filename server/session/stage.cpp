#include "server/session/stage.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "proto/recording/lines.hpp"
#include "proto/wire/frame_text.hpp"
#include "proto/wire/replies.hpp"
#include "server/services/tokens.hpp"

namespace gridstep::server {

using proto::ErrorCode;
using proto::Refusal;

SessionParts new_session(const std::string& id, proto::Create request, const Limits& limits) try {
  Header& header = request.header;
  if (request.secret_seed) header.seed = new_secret();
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
                     .turn_timeout = request.turn_timeout,
                     .is_new = true};
  if (const std::size_t cells = parts.simulation.cells();
      std::cmp_greater(cells, limits.board_cells)) {
    throw ConfigError(
        fmt::format("the boards have {} cells, and this server's limit on board size is {}", cells,
                    limits.board_cells));
  }
  return parts;
} catch (const std::exception& error) {
  throw Refusal(ErrorCode::bad_config, error.what());
}

Stage::Stage(SessionParts parts, const Services& shared)
    : services(shared),
      simulation(std::move(parts.simulation)),
      log(shared.journal, std::move(parts.info.id)),
      seats(std::move(parts.seats)),
      header(std::move(parts.header)),
      clock(parts.info.lockstep ? proto::Clock::lockstep : proto::Clock::realtime),
      turn_timeout(parts.turn_timeout),
      secret_seed(parts.info.secret_seed),
      end_is_logged(parts.end_is_logged) {}

bool Stage::full() const {
  return std::ranges::none_of(seats, &SeatRecord::is_free);
}

// An input may cost a pass over the boards, and a tick can't be interrupted. So the larger they
// are, the fewer inputs a tick takes. Each seat has a share of its own, so that neither another
// seat nor the order in which the two are heard can move its inputs.
Tick Stage::tick_for(const Command& command, Tick earliest) const {
  const SeatRecord& sender = seat(command.seat);
  if (earliest > sender.last_tick) return earliest;
  const std::size_t cost = (sender.inputs_in_last_tick + 1) * simulation.cells() * seats.size();
  const bool has_room = command.kind != CommandKind::input || sender.inputs_in_last_tick == 0 ||
                        cost <= services.limits.cells_per_tick;
  return sender.last_tick + (has_room ? 0 : 1);
}

void Stage::record(Command command) {
  seat(command.seat).note(command);
  // A lockstep seat may allow ticks beyond the session's last. Nothing sent for them can run.
  if (command.tick > header.limits.ticks) return;
  log.command(*header.game, command);
  simulation.submit(std::move(command));
}

const Frame* Stage::advance(Tick limit) {
  thread_local Frame buffer;
  return simulation.advance(limit, buffer);
}

Message Stage::message_of(const Frame& frame) const {
  services.metrics.count_inputs(frame);
  return share(proto::frame_text(frame));
}

void Stage::publish(const std::vector<Message>& frames) const {
  for (const Message& frame : frames) audience.broadcast(frame, log.ticket());
}

void Stage::send(Participant& client, std::string text) const {
  client.send(share(std::move(text)), log.ticket());
}

void Stage::finish_if_ended() {
  if (!ended()) return;
  if (!std::exchange(end_is_logged, true)) {
    log.end(simulation);
    if (!simulation.fault().empty()) {
      spdlog::error("session {}: the rules faulted in tick {}: {}", log.session(),
                    simulation.tick(), proto::quoted(simulation.fault()));
    }
    spdlog::info("session {}: ended, {}", log.session(), simulation.result()->reason.view());
  }
  if (audience.empty()) return;
  Outcome outcome{log.session(), header, secret_seed, clock, {}, simulation};
  for (const SeatRecord& record : seats) outcome.players.push_back(record.player);
  audience.dismiss(share(proto::ended_text(simulation, header.seed, services.access.sign(outcome))),
                   log.ticket());
}

void Stage::check_queue(std::size_t queued, std::optional<Seq> seq) const {
  if (queued < services.limits.queued_commands) return;
  throw Refusal(ErrorCode::rate_limited,
                fmt::format("this seat has reached the limit of {} queued commands",
                            services.limits.queued_commands),
                seq);
}

}  // namespace gridstep::server
