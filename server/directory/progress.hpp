#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "server/ports/store.hpp"

namespace gridstep::server {

/// SQL for whether the session in the row `d` of `directory` counts, once it has ended.
inline constexpr const char* counts_for_its_level =
    "d.level IS NOT NULL AND (d.device OR NOT d.practice)";

/// How a seat has done, by a result's JSON.
struct SeatsResult {
  static SeatsResult read(const std::string& result, Seat seat);

  bool has_won = false;
  /// 0 if the game has none.
  std::int64_t score = 0;
};

/// What a player has done in a game's levels. It is counted from their summaries, so it outlives
/// the logs, and goes with whatever is erased.
class LevelProgress {
 public:
  LevelProgress(Store& store, const std::string& player, std::string game);

  /// Goes through the next of their sessions. False after the last. It may block, and throws a
  /// `StoreError`.
  bool count_more();
  /// The body of `GET /me/levels`.
  std::string text() const;

 private:
  struct Win {
    std::string session;
    std::string result;
    std::int64_t score = 0;
    bool is_from_device = false;
  };
  struct Level {
    std::int64_t plays = 0;
    std::int64_t wins = 0;
    std::optional<Win> best;
  };

  void count(const Tables::Row& row);

  Tables& tables_;
  std::string player_key_;
  std::string game_;
  std::int64_t last_key_ = 0;
  std::map<std::string, Level> levels_;
};

}  // namespace gridstep::server
