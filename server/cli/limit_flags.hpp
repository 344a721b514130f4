#pragma once

#include <CLI/CLI.hpp>

#include "proto/recording/lines.hpp"
#include "server/ports/limits.hpp"

// A flag for each limit. A header, so that CLI11 is compiled only once, with program.cpp.
namespace gridstep::cli {

inline auto limit_adder(CLI::App& flags) {
  return
      [&flags](const char* name, auto& value, const char* help, std::int64_t most = 2'000'000'000) {
        flags.add_option(name, value, help)
            ->check(CLI::Range(std::int64_t{1}, most).description(""))
            ->type_name("N")
            ->group("Limits");
      };
}

inline void add_limit_flags(CLI::App& flags, proto::RecordingLimits& limits) {
  const auto add = limit_adder(flags);
  add("--max-line-bytes", limits.line_bytes, "Length of a recording's line");
  add("--max-recording-ticks", limits.ticks, "The last tick that a recording may name");
}

inline void add_limit_flags(CLI::App& flags, server::Limits& limits) {
  const auto add = limit_adder(flags);
  add("--max-message-bytes", limits.message_bytes, "Size of a client's message");
  add("--max-json-depth", limits.json_depth, "Nesting of a client's message", 256);
  add("--max-board-cells", limits.board_cells, "Cells of all of a new session's boards");
  add("--max-messages-per-second", limits.messages_per_second, "From a real-time client",
      1'000'000);
  add("--max-cells-per-tick", limits.cells_per_tick, "A tick's inputs, times the cells");
  add("--max-queued-commands", limits.queued_commands,
      "A seat's commands that wait for their tick");
  add("--max-seat-commands", limits.seat_commands, "A seat's commands in a whole session");
  add("--max-journal-bytes", limits.journal_bytes,
      "Waiting for a commit, before heavy senders are slowed");
  add("--max-unsent-bytes", limits.unsent_bytes, "Waiting for one client, which is then closed");
  add("--max-cpu-percent-per-address", limits.cpu_percent_per_address,
      "Of one thread, for an address or a player; beyond it, their sessions come last", 10'000);
  add("--max-written-bytes-per-address", limits.written_bytes_per_address,
      "In a second, by an address or a player");
  add("--max-memory-bytes", limits.memory_bytes, "Memory of all sessions and replays",
      std::int64_t{1} << 44U);
  add("--max-memory-bytes-per-address", limits.memory_bytes_per_address,
      "That of an address or a player", std::int64_t{1} << 44U);
  add("--max-held-bytes", limits.held_bytes,
      "Memory held for all clients that are behind in reading", std::int64_t{1} << 40U);
  add("--max-held-bytes-per-address", limits.held_bytes_per_address, "For those of one address",
      std::int64_t{1} << 40U);
  add("--max-sessions", limits.sessions, "Sessions in memory");
  add("--max-sessions-per-address", limits.sessions_per_address, "Those that one address started");
  add("--max-connections", limits.connections, "Open connections");
  add("--max-connections-per-address", limits.connections_per_address, "Those of one address");
  add("--max-tickets", limits.tickets, "Players waiting for a match");
  add("--max-tickets-per-address", limits.tickets_per_address, "Those of one address");
  add("--max-session-ticks", limits.session.ticks, "A new session's length",
      proto::highest_limits.ticks);
  add("--max-session-events", limits.session.events, "Its events", proto::highest_limits.events);
  add("--max-script-instructions", limits.session.instructions,
      "What its script may run in one tick", proto::highest_limits.instructions);
  add("--max-copied-commands", limits.copied_commands, "Those that it takes over with `from`");
  add("--workers", limits.workers, "Threads for rebuilds, missed frames, downloads and uploads",
      256);
  add("--max-waiting-jobs", limits.waiting_jobs, "Those that have not begun");
  add("--max-open-replays", limits.open_replays, "Those that have, and take turns on the workers");
  add("--max-replay-seconds", limits.replay_seconds, "A worker's time for one on a stored session");
  add("--max-download-bytes", limits.download_bytes, "Size of a recording sent over HTTP");
  add("--max-uploads", limits.uploads, "Recordings being uploaded or run");
  add("--max-uploads-per-address", limits.uploads_per_address, "Those of one address");
  add("--max-upload-bytes", limits.upload_bytes, "Size of each");
  add("--max-upload-line-values", limits.upload_line_values, "JSON values in one of its lines");
  add("--max-upload-seconds", limits.upload_seconds, "A worker's time for each");
  add("--max-viewer-bytes", limits.viewer_bytes,
      "Size of the frames and commands that come of each");
  add("--handshake-seconds", limits.handshake_seconds, "Time to send an HTTP request");
  add("--idle-seconds", limits.idle_seconds, "Time without a sign of life; pinged at 3/4 of it");
  add("--deserted-seconds", limits.deserted_seconds, "Time in memory with nobody connected");
  add("--arrival-seconds", limits.arrival_seconds, "Time for a matched player to take their seat");
}

}  // namespace gridstep::cli
