#pragma once

#include <cstddef>

#include "gridstep/simulation.hpp"
#include "proto/viewing.hpp"

namespace gridstep::server {

struct Limits {
  std::size_t message_bytes = std::size_t{256} << 10U;
  /// A client that has more waiting for it is closed, and can resume.
  std::size_t unsent_bytes = std::size_t{16} << 20U;
  /// For each seat: commands and steps that wait for their tick.
  std::size_t queued_commands = 4096;
  /// Rebuilds and downloads that wait for a worker.
  std::size_t waiting_jobs = 4096;
  std::size_t download_bytes = std::size_t{256} << 20U;
  /// Recordings for the viewer: how many may be on their way or waiting, and the size of each.
  std::size_t uploads = 4;
  std::size_t upload_bytes = std::size_t{64} << 20U;
  proto::ViewingLimits viewing;
  /// How long a session with nobody connected stays in memory.
  Tick deserted_ticks = 60 * ticks_per_second;
  SessionLimits session;
};

/// How far back `after` reaches, and how far ahead one `step` does.
inline constexpr Tick max_reach = 3600;

}  // namespace gridstep::server
