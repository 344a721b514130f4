#pragma once

#include <deque>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "gridstep/simulation.hpp"
#include "proto/json/json.hpp"
#include "server/store/memory/memory_database.hpp"
#include "sim/event_loop.hpp"

namespace gridstep::sim {

/// What one connection was told of a session, from `joined` on.
struct Visit {
  std::string player;
  Viewer viewer;
  Tick from = 0;
  std::string snapshot;
  std::vector<std::string> frames;
  /// Empty unless it stayed to the end.
  std::string ended;
};

/// What the run knows of one session.
struct Story {
  std::shared_ptr<const server::Creation> creation;
  std::deque<Visit> visits;
  /// The inputs that the server has shown to have taken, by seat and `seq`.
  std::set<std::pair<Seat, Seq>> inputs;
  /// What the backend was told of each gift, by its receipt. Empty if that was a refusal.
  std::map<std::string, std::string> gifts;
  /// Each entry of the turns feed: its seat and its deadline.
  std::multiset<std::pair<Seat, std::string>> fed_turns;
  /// Unknown if no client or backend has heard that it made the session.
  std::optional<bool> is_practice;
  /// The life of a node that has it, or 0.
  int owner = 0;
  /// Its log has been asked to go, and is in the archive.
  bool is_deleted = false;
  bool is_erased = false;
  bool is_damaged = false;
};

/// What tells an entry of either feed from the others.
struct FeedEntry {
  static FeedEntry of(const proto::Json& entry);
  bool operator==(const FeedEntry&) const = default;

  std::string session;
  /// Of a turn.
  Seat seat = 0;
  std::string deadline;
};

struct ContestStory {
  std::int64_t closes_at = 0;
  int attempts = 1;
  /// Those who were told that they have none left.
  std::set<std::string> exhausted;
  /// Each player's value, once the leaderboard has said that it is final.
  std::optional<std::map<std::string, std::int64_t>> final_values;
};

/// All that clients, the backend and the store have seen in a run. It checks at once what can be,
/// and leaves the rest to the audit.
class Ledger {
 public:
  Ledger(EventLoop& loop, server::MemoryDatabase& database) : loop_(loop), database_(database) {}

  int new_life() { return ++lives_; }
  /// Notes the creations, and copies each log that is about to be deleted.
  void before_commit(std::span<const server::Write> writes);
  /// A session has one owner: a node that has lost one, or the lead, commits nothing more.
  void note_commit(int life, std::span<const server::Write> writes);
  void note_claim(int life, const std::string& session);
  void note_lead(int life) { take_over(leader_, life, "the lead"); }

  /// Whether it is open even by the fastest clock.
  bool is_surely_open(const std::string& contest) const;
  /// The contest that a session is an attempt at, or empty.
  std::string contest_of(const std::string& session) const;
  /// A session that some client has been in, or empty.
  std::string any_session();
  /// The store that has its log, or null if that never was.
  server::Store* log_store(const std::string& session);

  std::map<std::string, Story> sessions;
  std::vector<std::string> visited;
  std::map<std::string, ContestStory> contests;
  /// How often each session was in the feed: with practice, and without.
  std::map<std::string, int> in_whole_feed;
  std::map<std::string, int> in_feed;
  /// By the type of their webhook: the feeds' entries in the order in which the backend read them.
  std::map<std::string, std::vector<FeedEntry>> feeds;
  /// Those whose erasure has been asked for, and those of them for whom it was confirmed.
  std::set<std::string> retired_players;
  std::set<std::string> erased_players;

 private:
  void take_over(int& holder, int life, const std::string& what);
  void archive(const std::string& session);

  EventLoop& loop_;
  server::MemoryDatabase& database_;
  std::unique_ptr<server::Store> reader_ = database_.read();
  server::MemoryDatabase archive_{[] { return Instant(); }};
  std::unique_ptr<server::Store> archived_ = archive_.open_alone();
  int lives_ = 0;
  int leader_ = 0;
  /// What each of these lives has lost.
  std::map<int, std::string> deposed_;
};

}  // namespace gridstep::sim
