#pragma once

#include <string>

#include "gridstep/frame.hpp"

// The core's output as JSON text. It is written directly: a frame is on the hot path, and building
// a JSON tree for it would cost many times more than the tick that made it.
namespace gridstep::proto {

/// The whole `frame` message, which is also a line of a full recording.
std::string frame_text(const Frame& frame);
std::string snapshot_text(const Snapshot& snapshot);
std::string result_text(const Result& result);
/// 16 hex digits.
std::string hash_text(Hash hash);

}  // namespace gridstep::proto
