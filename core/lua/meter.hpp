#pragma once

#include <cstdint>
#include <optional>

#include "core/lua/compile.hpp"

namespace gridstep::lua {

/// What a tick, or one call between ticks, has used.
struct Meter {
  /// For what is not a tick of live play.
  static constexpr std::int64_t ample_microseconds = 600'000;
  static constexpr std::int64_t usual_work_per_look = 1000;

  /// Asking for the processor time is a system call, so it is first done after a millisecond, which
  /// most ticks don't take, and then only when the time may be up.
  bool is_late(const Host& host) {
    constexpr std::int64_t unmeasured = 1000;
    if (!host.steady_microseconds) return false;
    const std::int64_t now = host.steady_microseconds();
    if (!ask_at) ask_at = now + unmeasured;
    if (now < *ask_at) return false;
    const std::int64_t used = host.thread_microseconds();
    if (!deadline) deadline = used - unmeasured + most_microseconds;
    ask_at = now + *deadline - used;
    return used >= *deadline;
  }

  std::int64_t most_microseconds = ample_microseconds;
  std::int64_t instructions = 0;
  /// Those that it may take beyond the limit.
  std::int64_t spare_instructions = 0;
  /// Whether Lua's own instructions are counted. Work in C always is.
  bool is_counting = true;
  /// How often the watchdog's timer had gone off when this first ran Lua.
  std::optional<std::int64_t> alarms;
  /// Since the last look at the clock, in instructions.
  std::int64_t work = 0;
  /// On the steady clock.
  std::optional<std::int64_t> ask_at;
  /// In processor time.
  std::optional<std::int64_t> deadline;
};

}  // namespace gridstep::lua
