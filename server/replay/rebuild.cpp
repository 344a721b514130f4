#include "server/replay/rebuild.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "proto/json/json.hpp"
#include "proto/recording/comparison.hpp"
#include "proto/recording/lines.hpp"
#include "proto/wire/refusal.hpp"

namespace gridstep::server {
namespace {

using Kind = Entry::Kind;

[[noreturn]] void refuse(std::string_view cause) {
  throw proto::Refusal(proto::ErrorCode::rules_mismatch,
                       fmt::format("this server can't play the stored session: {}", cause));
}

SessionParts read_parts(const StoredSession& stored, const proto::Catalog& catalog) {
  const Header header = proto::read_header_line(stored.info.header, catalog);
  SessionParts parts{stored.info, header, Simulation(header),
                     std::vector<SeatRecord>(static_cast<std::size_t>(header.seats)),
                     logged_end(stored) != nullptr};
  for (const Entry& entry : stored.entries) {
    SeatRecord& seat = parts.seats.at(static_cast<std::size_t>(entry.seat));
    if (entry.kind == Kind::seat) seat.token_hash = entry.text;
    if (entry.kind == Kind::player) seat.player = entry.text;
    if (entry.kind == Kind::turn_timeout) parts.turn_timeout = entry.number;
    if (entry.kind == Kind::allow) seat.allowed = entry.tick;
    if (entry.kind != Kind::command) continue;
    auto command = std::get<Command>(proto::read_line(entry.text, header));
    seat.note(command);
    parts.simulation.submit(std::move(command));
  }
  return parts;
}

SessionParts read_parts_or_refuse(const StoredSession& stored, const proto::Catalog& catalog) {
  try {
    return read_parts(stored, catalog);
  } catch (const proto::Invalid& invalid) {
    refuse(invalid.what());
  } catch (const ConfigError& error) {
    refuse(error.what());
  }
}

}  // namespace

void SeatRecord::note(const Command& command) {
  last_seq = std::max(last_seq, command.seq);
  resigned = resigned || command.kind == CommandKind::resign;
  if (command.kind != CommandKind::timeout) away = command.kind == CommandKind::disconnect;
}

const Entry* logged_end(const StoredSession& stored) {
  const bool ended = !stored.entries.empty() && stored.entries.back().kind == Kind::end;
  return ended ? &stored.entries.back() : nullptr;
}

Tick last_tick(const StoredSession& stored) {
  if (const Entry* end = logged_end(stored)) return end->tick;

  Tick tick = 0;
  const Entry* running_since = nullptr;
  for (const Entry& entry : stored.entries) {
    if (entry.kind == Kind::start) running_since = &entry;
    if (entry.kind == Kind::pause) running_since = nullptr;
    if (entry.kind == Kind::check || entry.kind == Kind::pause) tick = std::max(tick, entry.tick);
    // On the real-time clock a command belongs to the tick after the present one.
    if (entry.kind == Kind::command && running_since) tick = std::max(tick, entry.tick - 1);
  }
  if (!running_since) return tick;

  // A live server may yet take an input for any tick after the one in which it wrote its mark.
  const Tick run_tick = stored.run_is_live ? stored.mark - mark_lead : stored.mark;
  return std::max(tick, running_since->tick + run_tick - running_since->number);
}

Rebuild::Rebuild(const StoredSession& stored, const proto::Catalog& catalog)
    : stored_(stored), parts_(read_parts_or_refuse(stored, catalog)) {}

const Frame* Rebuild::advance(Tick limit) {
  for (; next_entry_ < stored_.entries.size(); ++next_entry_) {
    const Entry& entry = stored_.entries[next_entry_];
    if (entry.kind != Kind::check && entry.kind != Kind::end) continue;
    if (entry.tick > limit) break;
    if (const Frame* frame = parts_.simulation.advance(entry.tick)) return frame;
    check(entry);
  }
  return parts_.simulation.advance(limit);
}

void Rebuild::skip_to(Tick limit) {
  while (advance(limit)) {
  }
}

SessionParts Rebuild::finish() && {
  skip_to(last_tick(stored_));
  return std::move(parts_);
}

void Rebuild::check(const Entry& entry) const {
  const proto::EndLine actual = proto::end_of(parts_.simulation);
  if (actual.tick != entry.tick || actual.hash != static_cast<Hash>(entry.number) ||
      (entry.kind == Kind::end && !proto::same_result(entry.text, actual.result))) {
    refuse(fmt::format("its rules give something else by tick {}", entry.tick));
  }
}

}  // namespace gridstep::server
