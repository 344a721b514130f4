#include "server/host/prefix_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "proto/recording/reader.hpp"

namespace gridstep::server {

// Its hashes aren't compared: playing on is one way to find out why a recording differs.
void PrefixRun::read_recording(const proto::Catalog& catalog) try {
  std::istringstream text(request_.recording);
  proto::RecordingReader reader(text, catalog);
  scenario_.header = reader.header();
  SessionLimits& limits = scenario_.header.limits;
  const SessionLimits& most = limits_.session;
  limits = {std::min(limits.ticks, most.ticks), std::min(limits.events, most.events),
            std::min(limits.instructions, most.instructions)};
  while (std::optional<proto::RecordingLine> line = reader.next()) {
    // It is no longer than a message, so the size of its lines doesn't matter.
    if (auto* command = std::get_if<Command>(&*line)) add(std::move(*command), 0);
    if (const auto* end = std::get_if<proto::EndLine>(&*line))
      require_within(end->tick, end->result.has_value());
  }
} catch (const proto::Unreadable& unreadable) {
  throw proto::Invalid(std::string("the recording can't be read: ") + unreadable.what());
}

void PrefixRun::add(Command command, std::size_t line_bytes) {
  if (command.tick > request_.tick) return;
  scenario_.commands.push_back(std::move(command));
  weight_ += command_weight(line_bytes);
  if (const std::size_t most = limits_.copied_commands; weight_ > most) {
    throw proto::Refusal::too_large(
        fmt::format("there are more than the limit of {} commands before that tick", most));
  }
}

void PrefixRun::require_within(Tick last, bool has_ended) const {
  if (request_.tick < last || (request_.tick == last && !has_ended)) return;
  throw proto::Invalid(fmt::format("from.tick is {}, but the session {} tick {}", request_.tick,
                                   has_ended ? "ended in" : "has only reached", last));
}

// On the lockstep clock, the log has each seat's commands in order, but not all.
Scenario PrefixRun::take_scenario() {
  std::multimap<Tick, Command> by_tick;
  for (Command& command : std::exchange(scenario_.commands, {})) {
    const Tick tick = command.tick;
    by_tick.emplace(tick, std::move(command));
  }
  Scenario scenario{scenario_.header, {}, request_.tick};
  for (auto& [tick, command] : by_tick) scenario.commands.push_back(std::move(command));
  weight_ = 0;
  return scenario;
}

void PrefixRun::begin() {
  // What is won from there on is no win of that level.
  if (!request_.reloads) scenario_.header.level.clear();
  proto::Create& create = request_.create;
  create.header = scenario_.header;
  proto::check_timing(create);
  if (create.clock == proto::Clock::correspondence && !create.header.rejects_out_of_turn)
    throw proto::Invalid("only a session that was played over days can be played on so");
  if (create.bots >= create.header.seats) {
    throw proto::Invalid(fmt::format("bots must be from 0 to {}", create.header.seats - 1));
  }
  scenario_ = take_scenario();
  playback_.emplace(start_simulation(scenario_.header, limits_), feed_);
}

std::shared_ptr<Prefix> PrefixRun::finish() {
  Simulation simulation = std::move(*playback_).release();
  const Tick tick = simulation.tick();
  if (simulation.aborted()) throw proto::Refusal(proto::ErrorCode::bad_config, simulation.fault());
  if (simulation.result() && !request_.reloads) require_within(tick, true);
  std::vector<Command> commands = std::move(scenario_.commands);
  std::erase_if(commands, [tick](const Command& command) { return command.tick > tick; });
  if (!simulation.result()) let_go_of_keys(simulation, commands);

  const proto::OrderedJson session =
      request_.session.empty() ? proto::OrderedJson() : proto::OrderedJson(request_.session);
  return std::make_shared<Prefix>(Prefix{proto::dump({{"session", session}, {"tick", tick}}),
                                         std::move(simulation), std::move(commands)});
}

// Whoever kept a key down then is not doing so now.
void PrefixRun::let_go_of_keys(Simulation& simulation, std::vector<Command>& commands) const {
  std::vector<bool> repeats(static_cast<std::size_t>(scenario_.header.seats));
  for (const Command& command : commands) {
    if (command.kind != CommandKind::timeout &&
        (command.kind != CommandKind::input ||
         scenario_.header.game->role_of(command.action) == ActionRole::move))
      repeats[static_cast<std::size_t>(command.seat)] = command.repeat;
  }
  for (Seat seat = 0; seat < std::ssize(repeats); ++seat) {
    if (!repeats[static_cast<std::size_t>(seat)]) continue;
    simulation.submit(
        commands.emplace_back(Command{CommandKind::disconnect, simulation.tick() + 1, seat}));
  }
}

}  // namespace gridstep::server
