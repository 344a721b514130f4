#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "stack/blocks.hpp"
#include "stack/dealer.hpp"
#include "stack/stack.hpp"

namespace gridstep::stack {

/// The blocks matched in one tick.
struct Clear {
  int blocks = 0;
  /// One of them was chained.
  bool link = false;
  /// The top left one.
  Cell at;
};

/// What goes on in a field.
struct Survey {
  /// When the next state ends; `never` if all rests.
  Tick deadline = never;
  bool clearing = false;
  bool chained = false;
  bool garbage_falls = false;
  /// The highest row with anything but falling garbage in it; the height if there is none.
  int top = 0;

  /// Blocks are being cleared, or those that a clear set loose have yet to land.
  bool resolving() const { return clearing || chained; }
};

/// One board's blocks: how they swap, hover, fall and clear. Each change also starts its event.
class Field {
 public:
  Field(World& world, int board, Blocks first, const Durations& ticks);

  const Blocks& blocks() const { return blocks_; }
  Survey survey() const;
  /// Throws if the blocks are not the world's pieces, or one rests where it can't.
  void check(const World& world) const;

  void swap(World& world, Cell left);
  /// Lifts all by a row and puts `row` under it. All must rest, and the top row be empty.
  void shift(World& world, const std::vector<Colour>& row);

  int new_slab() { return ++slabs_; }
  /// Puts a row of the slab in the top row, if those cells are free.
  bool admit_garbage(World& world, int slab, int left, int width);

  // The steps of a tick, in their order.

  void end_clears_and_swaps(World& world, Dealer& dealer);
  void apply_gravity(World& world);
  std::optional<Clear> clear_runs(World& world);
  /// Blocks that have come to rest without a match leave the chain.
  void unchain_landed();
  void forget_calm_rows();

 private:
  /// What falls as one: a block, or a slab of garbage.
  struct Body {
    Cell bottom_left;
    Size size{1, 1};

    /// `part` counts right and up from the bottom left.
    Cell cell(Cell part) const { return {bottom_left.x + part.x, bottom_left.y - part.y}; }
  };
  /// What is directly under a body.
  struct Footing {
    bool firm = false;
    /// When the first of the airborne blocks there moves on; `never` if there is none.
    Tick until = never;
    bool chained = false;
  };

  Place place(Cell cell) const { return {cell, 0, board_}; }
  int top() const;
  void stir(int y) { stirred_ = {std::min(stirred_.min, y), std::max(stirred_.max, y)}; }
  void create(World& world, Cell cell, const Block& block);
  void chain_column(Cell cleared);
  void turn_garbage_into_blocks(World& world, Cell first, Dealer& dealer);

  std::optional<Body> body_at(Cell bottom_left) const;
  Footing footing(const Body& body) const;
  void set_state(const Body& body, State state, Tick until);
  bool loosen(Tick now);
  void start_hovering(const Body& body, const Footing& under, Tick now);
  void drop_due(World& world);
  void drop(World& world, const Body& body);

  int board_;
  Durations ticks_;
  Blocks blocks_;
  /// Outside these rows, all rests unchained and nothing has changed. So the steps look only here.
  Range stirred_;
  /// Above this row and the stirred ones, there is only air.
  int highest_ = 0;
  int slabs_ = 0;
};

}  // namespace gridstep::stack
