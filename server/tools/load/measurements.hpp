#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace gridstep::load {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// What all connections have seen. Errors count from the start, and the rest while `measuring`.
struct Tally {
  bool measuring = false;
  std::int64_t moves = 0;
  std::int64_t frames = 0;
  std::int64_t frame_bytes = 0;
  /// From sending an input to the first frame that mentions it.
  std::vector<Milliseconds> latencies;
  /// How much later each frame came than the promptest one of its session leads one to expect.
  std::vector<Milliseconds> lateness;
  /// How often each has happened.
  std::map<std::string, std::int64_t> errors;
};

}  // namespace gridstep::load
