#include "dungeon/field_of_view.hpp"

// Shadow casting: in each direction, a wedge of light goes out row by row, and barriers split it.
namespace gridstep::dungeon {
namespace {

/// Cells to the side for each cell ahead, from -1 to 1.
struct Slope {
  int aside = 0;
  int ahead = 1;
};

struct Wedge {
  int depth = 1;
  Slope from{-1};
  Slope to{1};

  int first() const { return nearest_column(from); }
  int last() const { return -nearest_column({-to.aside, to.ahead}); }
  bool covers_middle_of(int column) const {
    return column * from.ahead >= depth * from.aside && column * to.ahead <= depth * to.aside;
  }
  // Halves round up. The shift by `depth` keeps the division from meeting a negative number.
  int nearest_column(Slope slope) const {
    return (2 * depth * (slope.aside + slope.ahead) + slope.ahead) / (2 * slope.ahead) - depth;
  }
};

void cast(const Map& map, Cell eye, Cell way, int reach, std::vector<Cell>& seen) {
  for (std::vector<Wedge> wedges(1); !wedges.empty();) {
    const Wedge wedge = wedges.back();
    wedges.pop_back();
    if (wedge.depth > reach) continue;
    bool is_lit = false;
    for (int column = wedge.first(); column <= wedge.last(); ++column) {
      const Cell cell =
          eye + Cell{way.x * wedge.depth + way.y * column, way.y * wedge.depth + way.x * column};
      const bool blocks = !map.contains(cell) || is_barrier(map[cell]);
      if (map.contains(cell) && (blocks || wedge.covers_middle_of(column))) seen.push_back(cell);

      const Slope edge{2 * column - 1, 2 * wedge.depth};
      if (blocks && is_lit) wedges.back().to = edge;
      if (!blocks && !is_lit) {
        wedges.push_back({wedge.depth + 1, column == wedge.first() ? wedge.from : edge, wedge.to});
      }
      is_lit = !blocks;
    }
  }
}

}  // namespace

std::vector<Cell> field_of_view(const Map& map, Cell eye, int reach) {
  std::vector<Cell> seen{eye};
  for (const Direction direction : directions) cast(map, eye, offset(direction), reach, seen);
  return seen;
}

}  // namespace gridstep::dungeon
