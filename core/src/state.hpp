#pragma once

#include <optional>
#include <vector>

#include "boards.hpp"
#include "gridstep/simulation.hpp"
#include "scripts.hpp"
#include "timers.hpp"

namespace gridstep {

struct SeatState {
  int board = 0;
  bool playing = true;
  /// Oldest first.
  std::vector<Command> held;
  std::optional<Command> repeating;
  Tick last_played = 0;
};

struct RunningTurn {
  ScriptId script;
  int board = 0;
};

/// The data of a session. Rules reach it through `World`; the tick and the gate work on it
/// directly.
struct SessionState {
  SessionState(std::string_view seed, int count)
      : random(seed), seat_count(count), seats(static_cast<std::size_t>(count)) {}
  SessionState(const SessionState&) = delete;
  SessionState& operator=(const SessionState&) = delete;

  /// Throws if there is no such seat.
  SeatState& seat(Seat seat) {
    if (seat < 0 || seat >= seat_count) refuse_seat(seat);
    return seats[static_cast<std::size_t>(seat)];
  }
  [[noreturn]] static void refuse_seat(Seat seat);

  Tick now = 0;
  Random random;
  Layout layout;
  NameTable names;
  Boards boards{layout, names};
  Timers timers{layout, names};
  Scripts scripts;
  Values stats;
  bool stats_were_set = false;

  int seat_count;
  std::vector<SeatState> seats;
  Seat turn = 0;
  std::optional<Seat> next_turn;
  std::optional<RunningTurn> running_turn;

  /// What has happened so far in this tick.
  Frame frame;
  std::optional<Result> result;
};

/// Rules that pass either in one tick are taken to be in an endless loop.
inline constexpr std::size_t max_events_per_tick = 250'000;
inline constexpr int max_resumes_per_tick = 100'000;

}  // namespace gridstep
