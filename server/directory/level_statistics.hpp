#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "server/ports/store.hpp"

namespace gridstep::server {

/// What people have done in one level. An attempt is a seat of theirs in a session that has ended.
struct LevelStatistics {
  std::int64_t attempts = 0;
  std::int64_t wins = 0;

  // The rest leaves out the seats that have no known player.
  std::int64_t players = 0;
  /// For each player who has won: their attempts up to and with the first win.
  std::vector<int> attempts_to_win;
  /// Those who have played no later level, and those of them who haven't won this one.
  std::int64_t stopped = 0;
  std::int64_t stuck = 0;
};

struct GameStatistics {
  /// By id. Only levels that have an attempt are here.
  std::map<std::string, LevelStatistics> levels;
  std::int64_t players = 0;
  /// Any session of the game is stored, whether or not it counts.
  bool has_sessions = false;
};

/// Counts what `LevelProgress` does, for all players at once, in the sessions that were created
/// from `since` up to `until`, in seconds since 1970. It reads in short steps, so a server may be
/// running. Throws a `StoreError`.
GameStatistics count_levels(Store& store, const std::string& game, std::int64_t since,
                            std::int64_t until);

}  // namespace gridstep::server
