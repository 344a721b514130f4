#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gridstep/types.hpp"

// All that can be committed to a store.
namespace gridstep::server {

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
    seat = 1,     ///< `seat` was taken; `text` is a proof, such as a token's hash.
    command = 2,  ///< `text` is a line of the recording, for `tick` and `seat`.
    check = 3,    ///< The session has run `tick`, and `number` is its hash then.
    allow = 4,    ///< On the lockstep clock, `seat` has allowed `tick`.
    start = 5,    ///< The real-time clock runs: `tick` falls on tick `number` of run `text`.
    pause = 6,  ///< The real-time clock stands at `tick`, `number` ticks before the wall clock gets
                ///< there.
    end = 7,    ///< The session ended in `tick`, with hash `number` and result `text`.
    player = 8,        ///< `text` is the studio's name for whoever took `seat`.
    turn_timeout = 9,  ///< The session was created with one of `number` ticks.
    feature = 10,      ///< Only in logs of earlier releases; it means nothing.
    reserved = 11,     ///< `seat` is kept for its player, or for whoever has the proof `text`.
    bot = 12,          ///< `seat` is played by the game's bot.
    deadline = 13,     ///< It is to be reviewed at `number`, in milliseconds since 1970.
    attempt = 14,      ///< It is an attempt at a contest, on the terms in `text`.
    score = 15,        ///< It ranks in its contest; a lower `number` is better.
    sealed_end = 16,   ///< An attempt's `end`, in logs of earlier releases.
    closed = 17,       ///< It was ended in `tick` without its rules, with the result `text`.
    secrets = 18,      ///< Its recording is secret until it has ended, whatever its seed.
    origin = 19,       ///< It plays on from another; `text` is the summary's `from`.
    ahead = 20,        ///< Its turns are sent ahead.
    practice = 21,     ///< A player chose its seed, its clock or its config.
    arrived = 22,      ///< The matched player of `seat` has shown a sign of life.
    move_time = 23,    ///< It is on the correspondence clock, with `number` seconds for a move.
    turn = 24,     ///< It waits for the seats in `text` until `number`, in milliseconds since 1970.
    request = 25,  ///< The backend's input `number` for `seat` follows, with the key `text`.
    tags = 26,     ///< `text` is a JSON object. Like a name, it is kept where it can be erased.
    device = 27,   ///< It was played on a device, and uploaded.
  };

  Kind kind = Kind::check;
  Tick tick = 0;
  Seat seat = 0;
  std::int64_t number = 0;
  std::string text;

  bool is_end() const { return kind == Kind::end || kind == Kind::sealed_end; }
};

/// It is dropped if there is no such session.
struct Append {
  std::string session;
  Entry entry;
  /// For a `score`, a `turn` that begins and an end: when that was, in milliseconds since 1970.
  std::int64_t time = 0;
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

  /// For one that stays in use until it ends.
  static constexpr std::int64_t until_its_end = std::int64_t{1} << 60U;
};

/// Makes the session's log garbage, unless it has been used since `time`. Its summary stays.
struct Expire {
  std::string session;
  std::int64_t time = 0;
  /// In seconds since 1970, like `time`. A session that is still open ends then, as abandoned.
  std::int64_t now = 0;
};

/// A new session with its first entries, made only if none of its names has been used before.
struct Creation {
  struct Contest {
    std::string name;
    /// Nothing is made if the contest is closed, or has got other terms and so another seed.
    std::string seed;
    /// In seconds since 1970. The log's age counts from then.
    std::int64_t closes = 0;
  };

  SessionInfo info;
  /// As its header has them.
  int rules = 1;
  int seats = 1;
  std::vector<Entry> entries;
  /// Each stands for one session for good, also after that has been deleted.
  std::vector<std::string> names;
  std::optional<Contest> contest;
  /// The committing node keeps it. Otherwise it goes to the node on which it is first joined.
  bool is_kept = false;
  /// Set by the commit: the new session, or the one that has a name already. Empty for neither.
  std::string holder;
  /// As its header has it.
  std::string level;

  bool can_lose() const { return !names.empty() || contest; }
};

/// Since when no seat has been connected, in seconds since 1970. An earlier such time stays.
struct Attendance {
  std::string session;
  std::optional<std::int64_t> vacant_since;
};

/// Deletes a session with its summary, its result and its row in a leaderboard. Its log becomes
/// garbage.
struct Erase {
  std::string session;
};

/// Takes a player's name and the tags out of all their sessions, and their rows out of all
/// leaderboards.
struct Forget {
  std::string player;
  /// Above 0, it only takes the name out of the sessions from this key on. That lets a player with
  /// many be forgotten over several commits, of which the last has 0.
  std::int64_t from_key = 0;
};

/// Deletes about a millisecond's worth of garbage.
struct Purge {};

/// Deletes some of the turns in the feed that began before `time`, in milliseconds since 1970.
struct ExpireTurns {
  std::int64_t time = 0;
};

/// Changes nothing if the contest has these terms already, or has entrants. Otherwise it is open.
struct SetContest {
  std::string name;
  std::string terms;
  std::string seed;
};

/// No `Creation` for the contest succeeds afterwards.
struct CloseContest {
  std::string name;
  /// If there is one, a contest that has got other terms meanwhile stays open.
  std::string seed;
};

/// Keeps a script for good, unless the store has it.
struct KeepScript {
  std::string digest;
  /// As JSON.
  std::string files;
};

/// Notes for good that these levels have been offered. Each is a digest of its game, id and config.
struct KeepLevels {
  std::vector<std::string> digests;
};

/// Keeps one of a game's assets for good, unless the store has it.
struct KeepAsset {
  std::string file;
  std::shared_ptr<const std::string> content;
};

/// Notes up to where a feed has been posted as webhooks.
struct MoveWebhook {
  std::string feed;
  /// A cursor of that feed.
  std::string position;
  /// It counts only if the feed has no position yet.
  bool is_first = false;
};

using Write = std::variant<std::shared_ptr<Creation>, Append, Mark, Touch, Expire, Attendance,
                           Erase, Forget, Purge, ExpireTurns, SetContest, CloseContest, KeepScript,
                           KeepLevels, KeepAsset, MoveWebhook>;

/// A client may name any bytes as a session or a game, and PostgreSQL takes only some as text.
bool is_plain_name(std::string_view name);

}  // namespace gridstep::server
