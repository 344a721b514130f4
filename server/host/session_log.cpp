#include "server/host/session_log.hpp"

#include <algorithm>
#include <utility>

#include "proto/recording/lines.hpp"
#include "proto/wire/frame_text.hpp"

namespace gridstep::server {

Entry check_entry(const Simulation& simulation) {
  return {.kind = Entry::Kind::check,
          .tick = simulation.tick(),
          .number = static_cast<std::int64_t>(simulation.hash())};
}

Entry end_entry(const Simulation& simulation) {
  Entry end = check_entry(simulation);
  end.kind = Entry::Kind::end;
  end.text = proto::result_text(*simulation.result());
  return end;
}

Entry command_entry(const GameType& game, const Command& command) {
  return {.kind = Entry::Kind::command,
          .tick = command.tick,
          .seat = command.seat,
          .text = proto::command_line(game, command)};
}

Entry deadline_entry(std::int64_t time) {
  return {.kind = Entry::Kind::deadline, .number = time};
}

SessionLog::Group::~Group() {
  const std::unique_ptr<std::vector<Write>> writes = std::move(log_.group_);
  if (!writes->empty()) log_.written_ = log_.writer_.append_together(*writes);
}

void SessionLog::append(Entry entry, std::int64_t time) {
  Write write = Append{id_, std::move(entry), time};
  if (group_) {
    group_->push_back(std::move(write));
  } else {
    written_ = writer_.append(std::move(write));
  }
}

void SessionLog::append_together(std::vector<Entry> entries, std::int64_t time) {
  std::optional<Group> own;
  if (!group_) own.emplace(*this);
  for (Entry& entry : entries) append(std::move(entry), time);
}

void SessionLog::check(const Simulation& simulation) {
  check_in_passing(simulation);
  depend_on(last_check_write_);
}

void SessionLog::check_in_passing(const Simulation& simulation) {
  if (std::exchange(last_check_, simulation.tick()) == simulation.tick()) return;
  last_check_write_ = writer_.append(Append{id_, check_entry(simulation)});
}

void SessionLog::vacant_since(std::optional<std::int64_t> time) {
  writer_.append(Attendance{id_, time});
}

void SessionLog::depend_on(WriteId write) {
  written_ = std::max(written_, write);
}

}  // namespace gridstep::server
