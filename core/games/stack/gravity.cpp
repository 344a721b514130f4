// How a field's blocks hover and fall. Every pass goes bottom up, so a column moves as one.
// A fall is one move for each row, which lets a player slide a block into its way.

#include <algorithm>
#include <utility>

#include "stack/field.hpp"

namespace gridstep::stack {

void Field::apply_gravity(World& world) {
  drop_due(world);
  // Garbage doesn't hover, so what comes loose may be due at once.
  if (loosen(world.now())) drop_due(world);
}

// Nothing if the cell is another part of a slab.
std::optional<Field::Body> Field::body_at(Cell bottom_left) const {
  Body body{bottom_left};
  const int slab = blocks_[bottom_left].slab;
  if (slab == 0) return body;
  const auto in_slab = [&](Cell part) {
    return blocks_.contains(body.cell(part)) && blocks_[body.cell(part)].slab == slab;
  };
  if (in_slab({-1, 0}) || in_slab({0, -1})) return std::nullopt;
  while (in_slab({body.size.width, 0})) ++body.size.width;
  while (in_slab({0, body.size.height})) ++body.size.height;
  return body;
}

Field::Footing Field::footing(const Body& body) const {
  if (!blocks_.contains(below(body.bottom_left))) return {.firm = true};
  Footing footing;
  for (int x = 0; x < body.size.width; ++x) {
    const Block& under = blocks_[body.cell({x, -1})];
    if (under.firm()) return {.firm = true};
    if (under.free()) continue;
    footing.until = std::min(footing.until, under.until);
    if (under.chained) footing.chained = true;
  }
  return footing;
}

void Field::set_state(const Body& body, State state, Tick until) {
  for (const Cell part : Cells(body.size)) {
    Block& block = blocks_[body.cell(part)];
    block.state = state;
    block.until = until;
    stir(body.cell(part).y);
  }
}

// Sets hovering what rests on nothing firm. Returns whether there was any.
bool Field::loosen(Tick now) {
  bool any = false;
  const int lowest = std::min(stirred_.max, blocks_.size().height - 2);
  for (int y = lowest; y >= std::max(stirred_.min - 1, 0); --y) {
    for (Cell cell{0, y}; cell.x < blocks_.size().width; ++cell.x) {
      if (blocks_[cell].colour == air || !blocks_[cell].resting()) continue;
      if (blocks_[below(cell)].firm()) continue;
      const std::optional<Body> body = body_at(cell);
      if (!body) continue;
      const Footing under = footing(*body);
      if (under.firm) continue;
      start_hovering(*body, under, now);
      any = true;
    }
  }
  return any;
}

void Field::start_hovering(const Body& body, const Footing& under, Tick now) {
  const Block& block = blocks_[body.bottom_left];
  // A block that has only just arrived, by a swap or a fall, was not set loose by the clear.
  bool chained = under.chained && block.until < now;
  for (const Cell part : Cells(body.size)) chained |= blocks_[body.cell(part)].chained;
  for (const Cell part : Cells(body.size)) blocks_[body.cell(part)].chained = chained;

  const Tick alone = block.colour == garbage ? now : now + ticks_.hover;
  set_state(body, State::hovering, under.until == never ? alone : under.until);
}

void Field::drop_due(World& world) {
  const Tick now = world.now();
  for (int y = stirred_.max; y >= stirred_.min; --y) {
    for (Cell cell{0, y}; cell.x < blocks_.size().width; ++cell.x) {
      if (!blocks_[cell].airborne() || blocks_[cell].until > now) continue;
      if (const std::optional<Body> body = body_at(cell)) drop(world, *body);
    }
  }
}

// Lands the body, lets it wait for what hangs under it, or moves it down a row.
void Field::drop(World& world, const Body& body) {
  const Footing under = footing(body);
  if (under.firm) {
    if (blocks_[body.bottom_left].falling_garbage()) {
      world.cue({"thud", body.size.width * body.size.height, body.bottom_left, board_});
    }
    set_state(body, State::resting, world.now());
  } else if (under.until != never) {
    set_state(body, State::hovering, under.until);
  } else {
    set_state(body, State::falling, world.now() + ticks_.fall);
    stir(below(body.bottom_left).y);
    for (const Cell part : Cells(body.size)) {
      const Cell from = body.cell(part);
      world.move(blocks_[from].id, below(from), ticks_.fall);
      blocks_[below(from)] = std::exchange(blocks_[from], {});
    }
  }
}

}  // namespace gridstep::stack
