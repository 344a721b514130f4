#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/playback/playback.hpp"
#include "server/host/seats.hpp"
#include "server/host/terms.hpp"
#include "server/ports/store.hpp"

namespace gridstep::server {

/// What a log tells without the rules, as far as it has been read.
struct LogSummary {
  Terms terms;
  /// They know of their commands only in a `Rebuild`.
  Seats seats;
  /// As `SessionParts` has them.
  std::int64_t deadline = 0;
  Tick lead = 0;
  /// The last `turn` entry, if it has any.
  Entry turn;
  /// It was ended without its rules.
  bool is_closed = false;
  /// The last `check`, or the end.
  Entry last_hash;
  /// Every command up to this tick has been read, and the session has run it. In the end, for a
  /// session whose server has gone, it is the furthest that any client can have seen.
  Tick settled = 0;

  bool ended() const { return last_hash.is_end(); }
};

/// Throws a `Refusal` if the recording is not for players to have yet.
void require_no_secret(const LogSummary& log, std::int64_t unix_millis);

/// Goes through a stored session's entries, a page at a time.
class LogReader {
 public:
  /// Throws a `Refusal` if there is no such session.
  LogReader(Store& store, const std::string& id);
  explicit LogReader(std::unique_ptr<StoredLog> log);

  /// Null unless it was opened in one.
  Store* store() const { return store_; }
  const SessionInfo& info() const { return log_->info(); }
  const LogSummary& summary() const { return summary_; }
  bool done() const { return done_; }

  /// Valid until the next call. Null after the last, and whenever it turns a page.
  const Entry* next();
  /// For whoever has read the command of an entry.
  void note(const Command& command, const Entry& entry) {
    summary_.seats.note(command, entry.text.size());
  }
  /// Reads to the end, for the summary's sake. False if the budget is spent first.
  bool skim(const Budget& budget);
  void rewind();
  void allow_pages(std::size_t count) { log_->allow_pages(count); }

 private:
  void note(const Entry& entry);
  void note_mark();

  Store* store_ = nullptr;
  std::unique_ptr<StoredLog> log_;
  std::span<const Entry> page_;
  LogSummary summary_;
  /// While the real-time clock runs: its run's tick less the session's.
  std::optional<Tick> offset_;
  Tick started_at_ = 0;
  bool done_ = false;
};

}  // namespace gridstep::server
