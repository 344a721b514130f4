#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "gridstep/types.hpp"

namespace gridstep::server {

class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What never changes about a session.
struct SessionInfo {
  std::string id;
  /// Seconds since 1970.
  std::int64_t created = 0;
  std::string game;
  bool lockstep = false;
  bool secret_seed = false;
  /// The first line of its recording.
  std::string header;
};

/// One record in a session's log. The numbers of the kinds are stored, so they can't change.
struct Entry {
  enum class Kind {
    seat = 1,          ///< `seat` was taken; `text` is the hash of its token.
    command = 2,       ///< `text` is a line of the recording, for `tick` and `seat`.
    check = 3,         ///< The session has run `tick`, and `number` is its hash then.
    allow = 4,         ///< On the lockstep clock, `seat` has allowed `tick`.
    start = 5,         ///< The real-time clock runs: `tick` falls on tick `number` of run `text`.
    pause = 6,         ///< The real-time clock stands at `tick`.
    end = 7,           ///< The session ended in `tick`, with hash `number` and result `text`.
    player = 8,        ///< `text` is the studio's name for whoever took `seat`.
    turn_timeout = 9,  ///< The session was created with one of `number` ticks.
  };

  Kind kind = Kind::check;
  Tick tick = 0;
  Seat seat = 0;
  std::int64_t number = 0;
  std::string text;
};

struct Append {
  std::string session;
  Entry entry;
};

/// Timers make frames with no entry to show for them, so each run of a server's clock promises a
/// tick beyond which it has revealed nothing. A mark is written `mark_lead` ahead of its clock.
struct Mark {
  std::string run;
  Tick tick = 0;
};
inline constexpr Tick mark_lead = 30;

/// The session was in use at `time`, in seconds since 1970. Its age counts from the last such time.
struct Touch {
  std::string session;
  std::int64_t time = 0;
};

/// Deletes the session, unless it has been used since `time`.
struct Expire {
  std::string session;
  std::int64_t time = 0;
};

using Write = std::variant<SessionInfo, Append, Mark, Touch, Expire>;

/// Entries are missing from a session's log, so trying again won't help.
class DamagedLog : public StoreError {
 public:
  using StoreError::StoreError;
};

/// A session's log as it was when it was opened. It holds one page of it at a time, and no lock or
/// connection between calls. Use it on one thread at a time; its store must outlive it.
class StoredLog {
 public:
  /// A page ends once it has this many entries, or this much text.
  static constexpr std::size_t page_entries = 8192;
  static constexpr std::size_t page_bytes = std::size_t{1} << 20U;

  /// The mark of the run in the last `start` entry, and whether that run's server still lives.
  struct Run {
    Tick mark = 0;
    bool is_live = false;
  };

  virtual ~StoredLog() = default;

  virtual const SessionInfo& info() const = 0;
  /// The next entries, valid until the next call; none after the last. A call does about a page's
  /// worth of work, so a page may be empty while the store looks for the first.
  virtual std::optional<std::span<const Entry>> next_page() = 0;
  /// Goes back to the first page. A log of one page is not read again.
  virtual void rewind() = 0;
  /// Once `next_page` has given none.
  virtual Run last_run() const = 0;
};

struct SessionSummary {
  SessionInfo info;
  /// The last `check` or `end` entry.
  std::optional<Entry> progress;
};

/// An append-only log of all sessions. One thread commits while any others read.
/// Every function throws a `StoreError` if it fails.
class Store {
 public:
  virtual ~Store() = default;

  /// Keeps all of them, in order, or none.
  virtual void commit(std::span<const Write> writes) = 0;
  /// Null if there is no such session.
  virtual std::unique_ptr<StoredLog> open(const std::string& id) = 0;
  /// Up to `most` sessions that have not been used since `time`.
  virtual std::vector<std::string> unused_since(std::int64_t time, int most) = 0;
  /// Oldest first.
  virtual void list(const std::function<void(const SessionSummary&)>& visit) = 0;
};

}  // namespace gridstep::server
