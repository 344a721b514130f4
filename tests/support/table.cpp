#include "support/table.hpp"

#include <utility>

namespace gridstep::test {
namespace {

std::string describe(Tick tick, const Event& event) {
  std::string line = std::to_string(tick) + ": " + std::string(name_of(event.kind));
  if (!event.name.empty()) line += " " + event.name.str();
  if (event.value) line += " " + std::to_string(*event.value);
  if (event.at) line += " " + to_string(*event.at);
  if (event.to) line += " to " + to_string(*event.to);
  if (event.timed()) line += " for " + std::to_string(event.ticks);
  if (event.board != 0) line += " on board " + std::to_string(event.board);
  return line;
}

}  // namespace

Table::Table(GameType game, std::any config, int seats, std::string seed, SessionLimits limits)
    : game_(std::move(game)),
      simulation_({&game_, std::move(seed), seats, std::move(config), limits}),
      auditor_(simulation_, game_.about.pace),
      last_seq_(static_cast<std::size_t>(seats)) {
  for (const Viewer viewer : viewers_of(seats)) views_[viewer];
}

void Table::input(std::any action, Seat seat) {
  submit({.seat = seat, .action = std::move(action)});
}

void Table::repeat(std::any action, Seat seat) {
  submit({.seat = seat, .action = std::move(action), .repeat = true});
}

void Table::command(CommandKind kind, Seat seat) {
  submit({.kind = kind, .seat = seat});
}

void Table::submit(Command command) {
  command.tick = tick() + 1;
  if (command.kind == CommandKind::input) {
    command.seq = ++last_seq_.at(static_cast<std::size_t>(command.seat));
  }
  auditor_.submitted(command);
  simulation_.submit(std::move(command));
}

void Table::run_to(Tick last) {
  while (const Frame* frame = simulation_.advance(last)) {
    frames_.push_back(*frame);
    auditor_.saw(*frame);
    for (auto& [viewer, frames] : views_) {
      if (const Frame* seen = simulation_.frame_for(viewer, *frame)) frames.push_back(*seen);
    }
  }
  if (!fault_expected_ && !simulation_.fault().empty()) throw RulesFault(simulation_.fault());
}

void Table::settle() {
  const Tick patience = tick() + 100'000;
  do {
    run(1);
    if (tick() > patience) throw BrokenInvariant(tick(), "the session does not settle");
  } while (!simulation_.settled() && !simulation_.result());
}

void Table::play(std::any action, Seat seat) {
  input(std::move(action), seat);
  settle();
}

std::string Table::end_reason() const {
  return simulation_.result() ? simulation_.result()->reason.str() : "";
}

Lines Table::rows(int board) const {
  return board_rows(simulation_.snapshot(), game_.about, board);
}

Lines Table::events() const {
  Lines lines;
  for (const Frame& frame : frames_) {
    for (const Event& event : frame.events) lines.push_back(describe(frame.tick, event));
  }
  return lines;
}

Lines Table::seen(Viewer viewer) const {
  Lines lines;
  for (const Frame& frame : frames_for(viewer)) {
    for (const Event& event : frame.events) {
      lines.push_back(describe(frame.tick, event) + " #" +
                      std::to_string(static_cast<std::int64_t>(event.id)));
    }
  }
  return lines;
}

Lines Table::events(EventKind kind) const {
  Lines lines = events();
  const std::string mark = ": " + std::string(name_of(kind));
  std::erase_if(lines,
                [&](const std::string& line) { return line.find(mark) == std::string::npos; });
  return lines;
}

Lines Table::statuses() const {
  Lines lines;
  for (const Frame& frame : frames_) {
    for (const InputStatus& input : frame.inputs) {
      std::string line = std::to_string(frame.tick) + ": " + std::to_string(input.seat) + "/" +
                         std::to_string(input.seq) + " " + std::string(name_of(input.status));
      if (!input.reason.empty()) line += " " + input.reason.str();
      if (input.repeat) line += " again";
      lines.push_back(line);
    }
  }
  return lines;
}

std::string config_error(const GameType& game, std::any config, int seats) {
  try {
    const Table table(game, std::move(config), seats);
  } catch (const ConfigError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace gridstep::test

namespace gridstep {

void PrintTo(Cell cell, std::ostream* out) {
  *out << to_string(cell);
}

void PrintTo(const Name& name, std::ostream* out) {
  *out << name.view();
}

void PrintTo(const Value& value, std::ostream* out) {
  std::visit([out](const auto& held) { *out << std::boolalpha << held; }, value.variant());
}

}  // namespace gridstep
