#pragma once

#include <optional>

#include "blocks/bag.hpp"
#include "blocks/board.hpp"
#include "blocks/falling.hpp"
#include "blocks/garbage.hpp"
#include "blocks/scoring.hpp"

namespace gridstep::blocks {

/// From worst to best.
enum class Standing { topped_out, playing, reached_goal };

/// One seat's game. Its script and its falling shape point into it, so it stays where it is made.
class Player {
 public:
  /// Players that are given the same `random` get the same shapes and the same holes.
  Player(World& world, Seat seat, const Config& config, Random random);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  /// Shape after shape, until the standing is no longer `playing`. `opponent` may be null.
  Script run(World& world, Player* opponent);

  Standing standing() const { return standing_; }
  const Well& well() const { return board_.well(); }
  /// Nothing between two shapes, and after the last.
  const std::optional<Falling>& falling() const { return falling_; }
  /// The shape that `hold` would bring, if it is allowed now.
  std::optional<Shape> spare() const;
  Tick last_press() const { return last_press_; }

  bool allows(Key key) const;
  void press(World& world, Key key);
  void check(const World& world) const;

 private:
  int level() const;
  void spawn(World& world, Shape shape);
  Shape deal(World& world);
  void hold(World& world);
  void show(World& world);
  /// Returns whether rows are full.
  bool lock(World& world, Player* opponent);
  void reward(World& world, const Clear& clear, const Award& award, Cell at);
  void attack(World& world, Player& opponent, int rows);
  void take_garbage(World& world);
  void top_out(World& world);
  void cue(World& world, Name name, std::optional<std::int64_t> value = {},
           std::optional<Cell> at = {}) const;

  Seat seat_;
  const Config* config_;
  Board board_;
  Bag bag_;
  Garbage garbage_;
  Scoring scoring_;
  std::optional<Falling> falling_;
  std::optional<Shape> held_;
  bool hold_used_ = false;
  int lines_ = 0;
  Standing standing_ = Standing::playing;
  Signal pressed_;
  Tick last_press_ = 0;
};

}  // namespace gridstep::blocks
