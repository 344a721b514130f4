#include "server/replay/rebuild.hpp"

#include <fmt/format.h>

#include <utility>

#include "proto/recording/comparison.hpp"
#include "proto/recording/lines.hpp"
#include "server/scripts/stored_scripts.hpp"

namespace gridstep::server {
namespace {

proto::Refusal mismatch(std::string_view cause) {
  return {proto::ErrorCode::rules_mismatch,
          fmt::format("this server can't play the stored session: {}", cause)};
}

[[noreturn]] void refuse(std::string_view cause) {
  throw mismatch(cause);
}

template <class Read>
auto or_refuse(Read read) {
  try {
    return read();
  } catch (const proto::Invalid& invalid) {
    refuse(invalid.what());
  } catch (const ConfigError& error) {
    refuse(error.what());
  }
}

void check(const Entry& entry, const Simulation& simulation, Tick agreed) {
  if (simulation.tick() != entry.tick || simulation.hash() != static_cast<Hash>(entry.number) ||
      (entry.is_end() && !proto::same_result(entry.text, proto::end_of(simulation).result))) {
    throw Departure(agreed, entry.tick);
  }
}

}  // namespace

Departure::Departure(Tick last_agreed, Tick first_differing)
    : Refusal(mismatch(fmt::format("its rules give something else by tick {}", first_differing))),
      agreed(last_agreed),
      differs(first_differing) {}

Header header_of(const LogReader& log, const proto::Catalog& catalog) {
  return or_refuse([&] {
    if (log.store()) recall_script(*log.store(), catalog, proto::script_in(log.info().header));
    return proto::read_header_line(log.info().header, catalog, proto::HeaderOf::stored_session);
  });
}

Rebuild::Rebuild(LogReader& log, const proto::Catalog& catalog,
                 std::function<void(const Entry&)> on_command)
    : Rebuild(log, header_of(log, catalog), std::move(on_command)) {}

Rebuild::Rebuild(LogReader& log, Header header, std::function<void(const Entry&)> on_command)
    : log_(log),
      on_command_(std::move(on_command)),
      header_(std::move(header)),
      playback_(or_refuse([this] { return Simulation(header_); }), *this) {
  log.rewind();
}

std::optional<Tick> Rebuild::next_stop(const Simulation& simulation) {
  if (simulation.aborted()) refuse(simulation.fault());
  if (!entry_) entry_ = log_.next();
  const Tick settled = log_.summary().settled;
  if (log_.done() && (simulation.result() || simulation.tick() >= settled)) return std::nullopt;
  return settled;
}

void Rebuild::take(Simulation& simulation) {
  const Entry* entry = std::exchange(entry_, nullptr);
  if (!entry) return;
  if (entry->kind == Entry::Kind::check || entry->is_end())
    check(*entry, simulation, std::exchange(agreed_, entry->tick));
  if (entry->kind != Entry::Kind::command) return;
  auto command =
      std::get<Command>(or_refuse([&] { return proto::read_line(entry->text, header_); }));
  if (on_command_) on_command_(*entry);
  log_.note(command, *entry);
  ++commands_;
  if (!simulation.result()) simulation.submit(std::move(command));
}

SessionParts Rebuild::finish() && {
  const LogSummary& summary = log_.summary();
  SessionParts parts{.id = log_.info().id,
                     .header = std::move(header_),
                     .terms = summary.terms,
                     .simulation = std::move(playback_).release(),
                     .seats = summary.seats,
                     .deadline = summary.deadline,
                     .commands = commands_,
                     .is_rebuilt = true,
                     .end_is_logged = summary.ended(),
                     .lead = summary.ended() ? 0 : summary.lead};
  parts.seats.add_up_to(parts.header.seats);
  if (parts.terms.is_over_days()) parts.turn = Turn::read(summary.turn);
  return parts;
}

}  // namespace gridstep::server
