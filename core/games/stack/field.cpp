#include "stack/field.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::stack {

Field::Field(World& world, int board, Blocks first, const Durations& ticks)
    : board_(board),
      ticks_(ticks),
      blocks_(std::move(first)),
      stirred_{0, blocks_.size().height - 1} {
  for (const Cell cell : blocks_.cells()) {
    if (blocks_[cell].colour != air) create(world, cell, blocks_[cell]);
    slabs_ = std::max(slabs_, blocks_[cell].slab);
  }
}

void Field::create(World& world, Cell cell, const Block& block) {
  Values props;
  if (block.colour == garbage) props.set("slab", block.slab);
  stir(cell.y);
  blocks_[cell] = block;
  blocks_[cell].id = world.create(letter_of(block.colour).piece, place(cell), 0, std::move(props));
}

Survey Field::survey() const {
  Survey survey{.top = top()};
  for (const Cell cell : cells_in(blocks_, stirred_)) {
    const Block& block = blocks_[cell];
    if (!block.resting()) survey.deadline = std::min(survey.deadline, block.until);
    if (block.state == State::clearing) survey.clearing = true;
    if (block.chained && !block.free()) survey.chained = true;
    if (block.falling_garbage()) survey.garbage_falls = true;
  }
  return survey;
}

int Field::top() const {
  const int height = blocks_.size().height;
  for (const Cell cell : cells_in(blocks_, {std::min(highest_, stirred_.min), height})) {
    if (blocks_[cell].colour != air && !blocks_[cell].falling_garbage()) return cell.y;
  }
  return height;
}

void Field::swap(World& world, Cell left) {
  const Cell right = right_of(left);
  if (blocks_[left].colour == air) {
    world.move(blocks_[right].id, left, ticks_.swap);
  } else if (blocks_[right].colour == air) {
    world.move(blocks_[left].id, right, ticks_.swap);
  } else {
    world.swap(place(left), right, ticks_.swap);
  }
  std::swap(blocks_[left], blocks_[right]);
  for (const Cell cell : {left, right})
    set_state({cell}, State::swapping, world.now() + ticks_.swap);
}

void Field::shift(World& world, const std::vector<Colour>& row) {
  for (const Cell cell : blocks_.cells()) {
    if (blocks_[cell].colour == air) continue;
    world.move(blocks_[cell].id, above(cell));
    blocks_[above(cell)] = std::exchange(blocks_[cell], {});
  }
  const int bottom = blocks_.size().height - 1;
  stir(0);
  for (int x = 0; const Colour colour : row) create(world, {x++, bottom}, {.colour = colour});
}

bool Field::admit_garbage(World& world, int slab, int left, int width) {
  for (Cell cell{left, 0}; cell.x < left + width; ++cell.x) {
    if (!blocks_[cell].free() || !world.vacant(place(cell))) return false;
  }
  Block block{.colour = garbage, .state = State::falling, .until = world.now(), .slab = slab};
  if (const Block& lower = blocks_[{left, 1}]; lower.slab == slab) block = lower;
  for (Cell cell{left, 0}; cell.x < left + width; ++cell.x) create(world, cell, block);
  return true;
}

// Bottom up, so that a swap that ends with the clear under it still counts as running.
void Field::end_clears_and_swaps(World& world, Dealer& dealer) {
  const Tick now = world.now();
  for (int y = stirred_.max; y >= stirred_.min; --y) {
    for (Cell cell{0, y}; cell.x < blocks_.size().width; ++cell.x) {
      Block& block = blocks_[cell];
      if (block.resting() || block.airborne() || block.until > now) continue;
      if (block.state == State::swapping || block.id != PieceId{}) {
        block.state = State::resting;
      } else if (block.colour == garbage) {
        turn_garbage_into_blocks(world, cell, dealer);
      } else {
        block = {};
        chain_column(cell);
      }
    }
  }
}

// The chain passes over a block in mid-swap. Whether garbage passes it on depends on its fall.
void Field::chain_column(Cell cleared) {
  for (Cell cell = above(cleared); cell.y >= 0; --cell.y) {
    Block& block = blocks_[cell];
    if (block.state == State::swapping) continue;
    if (!block.resting() || block.colour == air) return;
    block.chained = true;
    stir(cell.y);
    if (block.colour == garbage) return;
  }
}

void Field::turn_garbage_into_blocks(World& world, Cell first, Dealer& dealer) {
  const int width = body_at(first)->size.width;
  const Tick until = world.now() + ticks_.garbage_hover;
  for (Cell cell = first; const Colour colour : dealer.deal_for_garbage(width)) {
    create(world, cell,
           {.colour = colour, .state = State::hovering, .until = until, .chained = true});
    ++cell.x;
  }
}

std::optional<Clear> Field::clear_runs(World& world) {
  const std::vector<Cell> runs = runs_in(blocks_, stirred_);
  if (runs.empty()) return std::nullopt;
  const bool link = std::ranges::any_of(runs, [&](Cell cell) { return blocks_[cell].chained; });
  const std::vector<Cell> touched = garbage_touching(blocks_, runs);

  const auto start_clearing = [&](Cell cell, Tick ticks, bool chained, bool vanishes) {
    set_state({cell}, State::clearing, world.now() + ticks);
    blocks_[cell].chained = chained;
    if (vanishes) world.destroy(std::exchange(blocks_[cell].id, {}), ticks);
  };
  const Tick run_ticks = ticks_.clear + ticks_.pop * std::ssize(runs);
  for (const Cell cell : runs) start_clearing(cell, run_ticks, link, true);

  // Garbage outlasts the match, and keeps a chain alive until the blocks made from it land.
  const Tick garbage_ticks = run_ticks + ticks_.pop * std::ssize(touched);
  for (const Cell cell : touched) {
    const bool bottom_row =
        !blocks_.contains(below(cell)) || blocks_[below(cell)].slab != blocks_[cell].slab;
    start_clearing(cell, garbage_ticks, true, bottom_row);
  }
  return Clear{static_cast<int>(runs.size()), link, runs.front()};
}

void Field::unchain_landed() {
  for (const Cell cell : cells_in(blocks_, stirred_)) {
    Block& block = blocks_[cell];
    if (!block.chained || !block.resting()) continue;
    block.chained = blocks_.contains(below(cell)) && blocks_[below(cell)].state == State::swapping;
  }
}

void Field::forget_calm_rows() {
  highest_ = top();
  const Range none{blocks_.size().height, -1};
  for (const Cell cell : cells_in(blocks_, std::exchange(stirred_, none))) {
    if (!blocks_[cell].resting() || blocks_[cell].chained) stir(cell.y);
  }
}

void Field::check(const World& world) const {
  for (const Cell cell : blocks_.cells()) {
    const auto require = [cell](bool holds, const char* otherwise) {
      if (!holds) throw RulesFault(otherwise + (" on " + to_string(cell)));
    };
    const Block& block = blocks_[cell];
    const std::optional<Piece> piece = world.at(place(cell));
    require((piece ? piece->id : PieceId{}) == block.id, "a wrong piece or none is");
    require(!piece || piece->name == letter_of(block.colour).piece, "a wrong colour is");
    require(block.resting() || block.until > world.now(), "a deadline was missed");
    require((block.resting() && !block.chained) || stirred_.contains(cell.y), "an unseen block is");
    // A layout may start with blocks in the air.
    if (world.now() == 0 || block.colour == air) continue;
    const std::optional<Body> body = body_at(cell);
    if (!body) continue;
    require(!block.resting() || footing(*body).firm, "a block rests in the air");
    for (const Cell part : Cells(body->size)) {
      const Block& other = blocks_[body->cell(part)];
      require(other.slab == block.slab && other.state == block.state, "a slab has come apart");
    }
  }
  if (world.now() > 0 && !runs_in(blocks_).empty()) throw RulesFault("a run was not cleared");
}

}  // namespace gridstep::stack
