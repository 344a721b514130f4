#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::proto {

struct RecordingLimits {
  /// Above the largest frame that the core can make.
  std::size_t line_bytes = std::size_t{64} << 20U;
  Tick ticks = ticks_per_second * 60 * 60 * 24 * 7;
};

/// What a program can play: its games, each in one or more versions of its rules, and recordings of
/// them up to a size.
class Catalog {
 public:
  /// Throws if a version is registered twice, or an offered look's control makes no action.
  explicit Catalog(std::vector<GameType> games);
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  /// Both throw `Invalid`, naming what there is to choose from.
  const GameType& latest(std::string_view name) const;
  const GameType& find(std::string_view name, int rules) const;

  /// The latest version of each game, in the order in which they were registered.
  const std::vector<const GameType*>& offered() const { return offered_; }

  RecordingLimits recording_limits;

 private:
  std::vector<GameType> games_;
  std::vector<const GameType*> offered_;
};

/// The body of `GET /games`.
std::string describe_games(const Catalog& catalog);

}  // namespace gridstep::proto
