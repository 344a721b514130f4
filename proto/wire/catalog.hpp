#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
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
/// them up to a size. Safe to use from any thread. A game that it has given out stays valid.
class Catalog {
 public:
  /// Throws if a version is registered twice, or an offered look's control makes no action.
  explicit Catalog(std::vector<GameType> games);
  /// Adds to the program's own games, before the catalog is used.
  void add(GameType game);
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;

  /// From now on these are offered in place of the last call's, and of the program's own games of
  /// their names. If it throws as the constructor does, nothing has changed.
  void offer_scripts(std::vector<GameType> scripts);
  /// Compiles a script for the sessions that name it, without offering it. Throws `Invalid`.
  void remember(ScriptFiles files) const;

  /// These throw `Invalid`, naming what there is to choose from.
  const GameType& latest(std::string_view name) const;
  const GameType& find(std::string_view name, int rules) const;
  /// Just what a stored session began with. `script` is a digest, or empty for a game in C++.
  const GameType& exactly(std::string_view name, int rules, const std::string& script) const;
  /// Null unless it has been offered or remembered.
  const GameType* with_script(const std::string& digest) const;

  /// The latest version of each game, in the order in which they were registered.
  std::vector<const GameType*> offered() const;
  /// The same with every version.
  std::vector<const GameType*> current() const;

  RecordingLimits recording_limits;
  /// For sessions of that engine. Null in a program that runs no scripts.
  std::function<GameType(ScriptFiles, int engine)> compile;

 private:
  using Games = std::vector<const GameType*>;

  std::deque<GameType> own_;
  mutable std::mutex mutex_;
  mutable std::deque<GameType> scripts_;
  mutable std::map<std::string, const GameType*> by_digest_;
  Games current_;
};

/// Empty if it has none.
std::string assets_digest(const GameType& game);

/// One entry of `GET /games`.
std::string describe_game(const GameType& game);
/// The body of `GET /games`.
std::string describe_games(const Catalog& catalog, bool is_watching = false);

}  // namespace gridstep::proto
