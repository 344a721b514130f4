#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "gridstep/simulation.hpp"

// Games whose rules are written in Lua. This is the folder's only header for others.
namespace gridstep::lua {

/// A function that a script was in when the watchdog's timer went off.
struct SampledCall {
  /// 0 for the innermost, 1 for its caller, and so on.
  int depth = 0;
  std::string_view file;
  int first_line = 0;
  int line = 0;
};

/// What a script needs from the program around it. None of it can change a session's frames.
struct Host {
  /// For one session, with the garbage that has not been collected yet.
  std::size_t memory_bytes = std::size_t{32} << 20U;
  /// The processor time that the calling thread has had. Without it, no script is aborted for time.
  std::int64_t (*thread_microseconds)() = nullptr;
  /// Takes what `print` is given.
  void (*print)(std::string_view line) = nullptr;
  /// A clock that is quick to read, and tells when to ask for the processor time. Give both or
  /// none.
  std::int64_t (*steady_microseconds)() = nullptr;
  /// Has a signal call `interrupt(target)` on the calling thread within a millisecond, and then
  /// once in each, until it is given another target or null. Gives how often the thread's timer has
  /// gone off, or -1 if it has none. Without one, all instructions are counted, which is slower.
  std::int64_t (*watch)(void (*interrupt)(void*), void* target) = nullptr;
  /// For a profiler. It is given the calls of one stack for as long as it returns true.
  bool (*sample)(const SampledCall& call) = nullptr;
};

/// Throws a `std::runtime_error` that begins with the file and line of the mistake.
GameType compile(ScriptFiles files, const Host& host = {}, int engine = latest_engine);

}  // namespace gridstep::lua
