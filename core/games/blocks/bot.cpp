#include "blocks/bot.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace gridstep::blocks {
namespace {

constexpr Tick ticks_per_press = 6;
constexpr int hopeless = std::numeric_limits<int>::min();

// How untidy a well is, by Pierre Dellacherie's measures: edges between full and empty cells along
// rows and columns, covered holes, and narrow shafts, which count more the deeper they go.
int disorder(const Well& well) {
  const int width = well.size().width;
  const std::uint64_t inside = well.full_row();
  const std::uint64_t right_wall = inside + 1;
  const int top = well.headroom();

  int row_edges = 2 * top;
  int column_edges = 0;
  int holes = 0;
  int shafts = 0;
  std::uint64_t above = 0;
  std::uint64_t covered = 0;
  std::array<int, 32> depths{};
  for (const std::uint64_t row : std::span(well.rows()).subspan(static_cast<std::size_t>(top))) {
    const std::uint64_t full_on_left = row << 1U | 1U;
    const std::uint64_t full_on_right = (row | right_wall) >> 1U;
    row_edges += std::popcount((row | right_wall) ^ full_on_left);
    column_edges += std::popcount(row ^ above);
    holes += std::popcount(covered & ~row);

    const std::uint64_t narrow = ~row & full_on_left & full_on_right;
    for (int x = 0; x < width; ++x) {
      int& depth = depths.at(static_cast<std::size_t>(x));
      depth = (narrow >> x & 1U) != 0 ? depth + 1 : 0;
      shafts += depth;
    }
    above = row;
    covered |= row;
  }
  column_edges += std::popcount(above ^ inside);
  return 32 * row_edges + 93 * column_edges + 79 * holes + 34 * shafts;
}

int merit(Well well, const Pose& landed) {
  if (well.hidden(landed)) return hopeless;
  int heights = 0;
  for (const Cell block : landed.blocks()) {
    well.fill(block);
    heights += well.size().height - block.y;
  }
  const auto lines = static_cast<int>(well.full_rows().size());
  well.remove_full_rows();
  return 34 * lines * lines - 11 * heights - disorder(well);
}

// A pose that the shape can reach, and the first key of the shortest way there.
struct Route {
  Pose pose;
  Key first = Key::hard_drop;
};

// Breadth first. A soft drop stands for as many as land the shape, which is how it gets under
// an overhang. A heavy shape lands before the next press anyway.
std::vector<Route> routes_from(const Well& well, const Pose& start, bool heavy) {
  // A box sticks out by two cells at most, to the left or above.
  constexpr Cell margin{2, 2};
  Grid<unsigned> facings_seen({well.size().width + margin.x, well.size().height + margin.y});
  std::vector<Route> routes;
  const auto visit = [&](const Pose& pose, Key first) {
    unsigned& seen = facings_seen[pose.box + margin];
    const unsigned facing = 1U << pose.facing;
    if ((seen & facing) == 0) routes.push_back({pose, first});
    seen |= facing;
  };

  visit(start, Key::hard_drop);
  for (std::size_t next = 0; next < routes.size(); ++next) {
    const Route from = routes[next];
    for (const Key key : {Key::rotate_cw, Key::rotate_ccw, Key::left, Key::right, Key::soft_drop}) {
      const std::optional<Step> step = well.step(from.pose, key);
      if (!step) continue;
      const bool lands = heavy || key == Key::soft_drop;
      visit(lands ? well.landing(step->pose) : step->pose, next == 0 ? key : from.first);
    }
  }
  return routes;
}

struct Plan {
  int merit = hopeless;
  Key first = Key::hard_drop;
};

// Of equally good places the nearest wins, so the choice holds from one press to the next.
Plan best_plan(const Well& well, const Pose& start, bool heavy) {
  Plan best;
  std::vector<Pose> judged;
  for (const Route& route : routes_from(well, start, heavy)) {
    const Pose landed = well.landing(route.pose);
    if (std::ranges::find(judged, landed) != judged.end()) continue;
    judged.push_back(landed);
    if (const int worth = merit(well, landed); worth > best.merit) best = {worth, route.first};
  }
  return best;
}

}  // namespace

std::optional<Key> best_key(const Player& player, Tick now) {
  const std::optional<Falling>& falling = player.falling();
  if (!falling || now + 1 < player.last_press() + ticks_per_press) return std::nullopt;

  const Well& well = player.well();
  const bool heavy = falling->gravity() >= whole_row / 2;
  const Plan plan = best_plan(well, falling->pose(), heavy);

  const std::optional<Shape> spare = player.spare();
  const std::optional<Pose> entry = spare ? well.entry(*spare) : std::nullopt;
  if (entry && best_plan(well, heavy ? well.landing(*entry) : *entry, heavy).merit > plan.merit) {
    return Key::hold;
  }
  return plan.first;
}

}  // namespace gridstep::blocks
