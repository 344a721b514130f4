// The bot remembers nothing. It takes the first swap of the cheapest plan, which makes that plan
// cheaper still, so it never goes round in circles.

#include "stack/bot.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <utility>

namespace gridstep::stack {
namespace {

// What a person needs to spot a swap and steer the cursor there. Much faster, and it never loses.
constexpr Tick ticks_between_swaps = 45;
// Costs are counted in swaps.
constexpr int worth_of_garbage = 8;
constexpr int worth_of_link = 6;

class Planner {
 public:
  explicit Planner(const Well& well) : blocks_(well.field().blocks()), survey_(well.survey()) {}

  std::optional<Cell> best_swap() {
    for (const Cell cell : blocks_.cells()) {
      if (survey_.deadline == never) plan_cascade(cell);
      if (!movable(cell)) continue;
      plan_row(cell);
      plan_drop(cell, -1);
      plan_drop(cell, 1);
      for (Colour colour = 0; colour < garbage; ++colour) plan_column(cell, colour);
    }
    return best_;
  }

 private:
  bool movable(Cell cell) const { return blocks_.contains(cell) && blocks_[cell].matchable(); }
  bool free(Cell cell) const { return blocks_.contains(cell) && blocks_[cell].free(); }
  bool endangered() const { return survey_.top < blocks_.size().height / 3; }

  // A plan that starts by moving the block on `from` a cell towards column `x`.
  void offer(int cost, Cell from, int x) {
    if (cost >= lowest_cost_) return;
    lowest_cost_ = cost;
    best_ = Cell{x < from.x ? from.x - 1 : from.x, from.y};
  }

  int worth(const std::vector<Cell>& run) const {
    return garbage_touching(blocks_, run).empty() ? 0 : worth_of_garbage;
  }

  // The nearest block of the colour to one side, with only movable blocks in between.
  std::optional<Cell> find(Cell from, int step, Colour colour) const {
    for (Cell cell = from; movable(cell); cell.x += step) {
      if (blocks_[cell].colour == colour) return cell;
    }
    return std::nullopt;
  }

  std::optional<Cell> nearest(Cell to, Colour colour) const {
    const std::optional<Cell> left = find(to, -1, colour);
    const std::optional<Cell> right = find(to, 1, colour);
    if (!left || !right) return left ? left : right;
    return to.x - left->x <= right->x - to.x ? left : right;
  }

  // Bring a block of its colour up to each side of this one.
  void plan_row(Cell middle) {
    const Cell before{middle.x - 1, middle.y};
    const std::optional<Cell> left = find(before, -1, blocks_[middle].colour);
    const std::optional<Cell> right = find(right_of(middle), 1, blocks_[middle].colour);
    if (!left || !right) return;
    const int swaps = right->x - left->x - 2;
    offer(swaps - worth({before, middle, right_of(middle)}), *left == before ? *right : *left,
          middle.x);
  }

  // Bring a block of the colour to this cell and to the two under it.
  void plan_column(Cell top, Colour colour) {
    int swaps = 0;
    Cell first = top;
    for (Cell cell = top; cell.y < top.y + 3; ++cell.y) {
      const std::optional<Cell> source = nearest(cell, colour);
      if (!source) return;
      swaps += std::abs(source->x - cell.x);
      if (source->x != cell.x) first = *source;
    }
    if (swaps > 0) offer(swaps - worth({top, below(top), below(below(top))}), first, top.x);
  }

  // Push the block off an edge. A level stack has more matches, and more room over it.
  void plan_drop(Cell from, int step) {
    int swaps = 1;
    for (Cell cell{from.x + step, from.y}; free(cell); cell.x += step, ++swaps) {
      if (!free(below(cell))) continue;
      const bool urgent = endangered() && !free({from.x, survey_.top});
      offer(swaps + (urgent ? -3 : 3), from, cell.x);
      return;
    }
  }

  // One swap that makes a combo or a chain.
  void plan_cascade(Cell left) {
    const Cell right = right_of(left);
    if (!blocks_.contains(right) || blocks_[left].colour == blocks_[right].colour) return;
    if (!blocks_[left].swappable() || !blocks_[right].swappable()) return;
    Blocks trial = blocks_;
    std::swap(trial[left], trial[right]);
    int gain = -worth_of_link;
    for (;;) {
      collapse(trial);
      const std::vector<Cell> runs = runs_in(trial);
      if (runs.empty()) break;
      gain += worth_of_link + 2 * (static_cast<int>(runs.size()) - 3) + worth(runs);
      for (const Cell cell : runs) trial[cell] = {};
    }
    if (gain > 0) offer(1 - gain, left, right.x);
  }

  // A guess at where the blocks land: garbage stays where it is.
  static void collapse(Blocks& blocks) {
    for (int x = 0; x < blocks.size().width; ++x) {
      Cell landing{x, blocks.size().height - 1};
      for (Cell cell = landing; cell.y >= 0; --cell.y) {
        if (blocks[cell].colour == air) continue;
        if (blocks[cell].colour == garbage) landing = cell;
        if (landing != cell) blocks[landing] = std::exchange(blocks[cell], {});
        --landing.y;
      }
    }
  }

  const Blocks& blocks_;
  const Survey& survey_;
  std::optional<Cell> best_;
  int lowest_cost_ = std::numeric_limits<int>::max();
};

}  // namespace

std::optional<Action> choose_action(const Well& well, Tick now) {
  if (well.raising() || now < well.last_swap() + ticks_between_swaps) return std::nullopt;
  const Survey& survey = well.survey();
  const int height = well.field().blocks().size().height;
  const bool still = survey.deadline == never;
  if (still && survey.top > height / 2) return Action::raise();
  if (const std::optional<Cell> swap = Planner(well).best_swap()) return Action::swap(*swap);
  if (still && survey.top > height / 4) return Action::raise();
  return std::nullopt;
}

}  // namespace gridstep::stack
