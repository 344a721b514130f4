#include "server/directory/level_statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "proto/wire/levels.hpp"
#include "server/directory/progress.hpp"

namespace gridstep::server {
namespace {

// Every table is given the range of keys, so that no plan reads one from its start at each step.
constexpr const char* find_attempts = R"(
  SELECT d.level, s.player, s.seat, r.result
  FROM directory d JOIN results r ON r.session = d.key JOIN seats s ON s.session = d.key
  WHERE d.key BETWEEN $1 AND $2 AND r.session BETWEEN $1 AND $2 AND s.session BETWEEN $1 AND $2
    AND d.game = $3 AND d.created >= $4 AND d.created < $5 AND s.role = 1 AND {}
  ORDER BY d.key)";

class AttemptCounter {
 public:
  /// In the order in which they were made. `player` is a key, or empty for none.
  void add(std::string level_id, std::string player, bool has_won) {
    const std::uint64_t level =
        level_numbers_.try_emplace(std::move(level_id), levels_.size()).first->second;
    if (level == levels_.size()) levels_.emplace_back();
    LevelStatistics& counts = levels_[level];
    ++counts.attempts;
    if (has_won) ++counts.wins;
    if (player.empty()) return;

    const std::uint64_t number =
        player_numbers_.try_emplace(std::move(player), player_numbers_.size()).first->second;
    Standing& standing = standings_[(number << level_bits) | level];
    if (++standing.attempts == 1) ++counts.players;
    if (has_won && !standing.has_won) counts.attempts_to_win.push_back(standing.attempts);
    standing.has_won = standing.has_won || has_won;
  }

  GameStatistics finish() && {
    count_stops();
    GameStatistics game{.players = std::ssize(player_numbers_), .has_sessions = true};
    for (const auto& [id, level] : level_numbers_) game.levels[id] = std::move(levels_[level]);
    return game;
  }

 private:
  static constexpr unsigned level_bits = 32;
  struct Standing {
    int attempts = 0;
    bool has_won = false;
  };

  void count_stops() {
    std::vector<std::string> ids;
    ids.reserve(levels_.size());
    for (const auto& [id, level] : level_numbers_) ids.push_back(id);
    std::ranges::sort(ids, proto::is_earlier_name);
    std::vector<std::size_t> rank_of(ids.size());
    for (std::size_t rank = 0; rank < ids.size(); ++rank) rank_of[level_numbers_[ids[rank]]] = rank;

    // By player: the rank of their furthest level, and whether they have won it.
    std::vector<std::pair<std::size_t, bool>> furthest(player_numbers_.size());
    for (const auto& [key, standing] : standings_) {
      auto& known = furthest[key >> level_bits];
      known = std::max(known, {rank_of[static_cast<std::uint32_t>(key)], standing.has_won});
    }
    for (const auto& [rank, has_won] : furthest) {
      LevelStatistics& level = levels_[level_numbers_[ids[rank]]];
      ++level.stopped;
      if (!has_won) ++level.stuck;
    }
  }

  std::unordered_map<std::string, std::uint64_t> level_numbers_;
  std::unordered_map<std::string, std::uint64_t> player_numbers_;
  std::vector<LevelStatistics> levels_;
  /// By the numbers of the player and the level.
  std::unordered_map<std::uint64_t, Standing> standings_;
};

// Where the schema lacks the column, its name finds the outer one.
bool lacks_levels(Tables& tables) {
  bool lacks = false;
  tables.query(R"(
    SELECT (SELECT device FROM directory WHERE key = first)
    FROM (SELECT NULL AS device, key AS first FROM directory ORDER BY key LIMIT 1) older)",
               {}, [&](const Tables::Row& row) { lacks = row.is_null(0); });
  return lacks;
}

std::optional<std::int64_t> key_after(Tables& tables, const std::string& game, std::int64_t key) {
  std::optional<std::int64_t> found;
  tables.query("SELECT key FROM directory WHERE game = $1 AND key > $2 ORDER BY key LIMIT 1",
               {game, key}, [&](const Tables::Row& row) { found = row.integer(0); });
  return found;
}

}  // namespace

GameStatistics count_levels(Store& store, const std::string& game, std::int64_t since,
                            std::int64_t until) {
  constexpr std::int64_t keys_at_a_time = 20'000;
  Tables* const tables = store.tables();
  if (!tables || lacks_levels(*tables)) {
    throw StoreError(
        "the store has no levels: it is from an earlier release, which didn't note a session's "
        "level. Serve it with this release; the sessions that are played from then on count");
  }
  std::optional<std::int64_t> first =
      is_plain_name(game) ? key_after(*tables, game, 0) : std::nullopt;
  if (!first) return {};

  const std::string sql = fmt::format(find_attempts, counts_for_its_level);
  AttemptCounter counter;
  while (first) {
    const std::int64_t last = *first + keys_at_a_time;
    tables->query(sql, {*first, last, game, since, until}, [&](const Tables::Row& row) {
      counter.add(row.text(0), row.text(1),
                  SeatsResult::read(row.text(3), static_cast<Seat>(row.integer(2))).has_won);
    });
    first = key_after(*tables, game, last);
  }
  return std::move(counter).finish();
}

}  // namespace gridstep::server
