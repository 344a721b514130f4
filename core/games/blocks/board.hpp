#pragma once

#include <optional>
#include <span>
#include <vector>

#include "blocks/well.hpp"

namespace gridstep::blocks {

inline constexpr int block_layer = 0;
inline constexpr int ghost_layer = 1;

/// Every piece of the game, the ghost last. A layout may use all but the ghost.
std::vector<Letter> letters();

/// One seat's well as pieces of the world. All of the game's events start here.
class Board {
 public:
  /// Adds the board, filled with the config's layout. Throws a `ConfigError` if that is bad.
  Board(World& world, const Config& config);

  int number() const { return number_; }
  const Well& well() const { return well_; }

  /// Creates the falling shape and its ghost, or moves them.
  void show(World& world, const Pose& pose, const Pose& landing);
  /// Destroys the falling shape.
  void take_shape(World& world);
  /// Makes the falling shape part of the well. Its ghost is kept for the next one.
  void lock_shape();
  void hide_ghost(World& world);

  void destroy_full_rows(World& world, Tick ticks) const;
  /// Closes the gaps that the destroyed rows have left.
  void collapse(World& world);
  /// Pushes rows in from below, each with a hole in the given column.
  void add_garbage(World& world, std::span<const int> holes);

  /// Throws unless the world shows just the well and, if there is one, this shape and its ghost.
  void check(const World& world, const std::optional<Pose>& falling) const;

 private:
  struct Shown {
    std::array<PieceId, 4> ids{};
    Blocks cells;
  };

  Place place(Cell cell, int layer = block_layer) const { return {cell, layer, number_}; }
  Shown create(World& world, Name name, const Blocks& cells, int layer) const;
  void add_block(World& world, Name name, Cell cell);
  void lay_out(World& world, const Config& config);
  void move_row(World& world, int from, int to);

  Well well_;
  int number_;
  bool has_ghost_;
  /// The piece on each cell that the well holds.
  Grid<PieceId> locked_;
  std::optional<Shown> shape_;
  std::optional<Shown> ghost_;
};

}  // namespace gridstep::blocks
