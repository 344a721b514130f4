// The map is cut into plots with one room each, and a line of wall between neighbours. A corridor
// crosses that line in a single cell, so a door on that cell can't be walked around.

#include <algorithm>
#include <optional>

#include "dungeon/map.hpp"

namespace gridstep::dungeon {
namespace {

constexpr Size usual_plot{8, 6};

/// Both corners are included.
struct Box {
  Cell first;
  Cell last;

  std::vector<Cell> cells() const {
    std::vector<Cell> all;
    for (const Cell step : Cells({last.x - first.x + 1, last.y - first.y + 1})) {
      all.push_back(first + step);
    }
    return all;
  }
};

struct Room {
  Box box;
  /// The plot of the room before it on the way from the start, and the cell between the two.
  Cell parent;
  Cell threshold;
  std::optional<int> depth;
  /// How many locked doors lie between it and the start.
  int zone = 0;
};

class Generator {
 public:
  Generator(const Config& config, Random& random)
      : config_(config),
        random_(random),
        map_({config.width, config.height}, Tile::wall),
        rooms_({std::max(2, (config.width - 1) / usual_plot.width),
                std::max(2, (config.height - 1) / usual_plot.height)}) {}

  Map run() {
    for (const Cell plot : rooms_.cells()) dig_room(plot);
    start_.x = random_.below(rooms_.size().width);
    start_.y = random_.below(rooms_.size().height);
    branch_out(start_, 0);
    const Cell last = std::ranges::max(order_, {}, [&](Cell plot) { return rooms_[plot].depth; });
    const int doors = lock_doors(last);
    add_loops();
    for (const Cell plot : order_) {
      if (plot != start_ && random_.below(2) == 0) flood(rooms_[plot].box);
    }

    // What the way out depends on goes first, while there is sure to be room for it.
    put(Tile::player, {start_});
    put(Tile::exit, {last});
    for (int zone = 0; zone < doors; ++zone) put(Tile::key, {far_end_of(zone)});
    furnish();
    return map_;
  }

 private:
  // The lines of wall on a plot's left and top.
  Cell corner_of(Cell plot) const {
    return {plot.x * (config_.width - 1) / rooms_.size().width,
            plot.y * (config_.height - 1) / rooms_.size().height};
  }

  void fill(const Box& box, Tile tile) {
    for (const Cell cell : box.cells()) map_[cell] = tile;
  }

  // A room covers the middle of its plot, so a straight corridor can join any two neighbours.
  void dig_room(Cell plot) {
    const Cell low = corner_of(plot) + Cell{1, 1};
    const Cell high = corner_of(plot + Cell{1, 1}) - Cell{1, 1};
    const Cell middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
    Box& box = rooms_[plot].box;
    box.first.x = random_.between(low.x, middle.x - 1);
    box.first.y = random_.between(low.y, middle.y - 1);
    box.last.x = random_.between(middle.x + 1, high.x);
    box.last.y = random_.between(middle.y + 1, high.y);
    fill(box, Tile::floor);
  }

  // Returns the cell where the corridor passes from one plot to the other.
  Cell dig_corridor(Cell plot, Cell neighbour) {
    const Box& a = rooms_[std::min(plot, neighbour)].box;
    const Box& b = rooms_[std::max(plot, neighbour)].box;
    const Cell border = corner_of(std::max(plot, neighbour));
    if (plot.y == neighbour.y) {
      const int y = random_.between(std::max(a.first.y, b.first.y), std::min(a.last.y, b.last.y));
      fill({{a.last.x, y}, {b.first.x, y}}, Tile::floor);
      return {border.x, y};
    }
    const int x = random_.between(std::max(a.first.x, b.first.x), std::min(a.last.x, b.last.x));
    fill({{x, a.last.y}, {x, b.first.y}}, Tile::floor);
    return {x, border.y};
  }

  void branch_out(Cell plot, int depth) {
    rooms_[plot].depth = depth;
    order_.push_back(plot);
    auto ways = directions;
    random_.shuffle(ways);
    for (const Direction way : ways) {
      const Cell next = plot + offset(way);
      if (!rooms_.contains(next) || rooms_[next].depth) continue;
      rooms_[next].parent = plot;
      rooms_[next].threshold = dig_corridor(plot, next);
      branch_out(next, depth + 1);
    }
  }

  // Every door is on the way to the exit, so no key can be spent on the wrong one.
  int lock_doors(Cell last) {
    std::vector<Cell> way;
    for (Cell plot = last; plot != start_; plot = rooms_[plot].parent) way.push_back(plot);
    const int length = static_cast<int>(way.size());
    const int doors = std::min(config_.doors, length);
    for (int door = 0; door < doors; ++door) {
      const Cell plot = way.at(static_cast<std::size_t>(door * length / doors));
      map_[rooms_[plot].threshold] = Tile::door;
    }
    for (const Cell plot : order_) {
      Room& room = rooms_[plot];
      if (plot == start_) continue;
      room.zone = rooms_[room.parent].zone + (map_[room.threshold] == Tile::door ? 1 : 0);
    }
    return doors;
  }

  void add_loops() {
    for (const Cell plot : rooms_.cells()) {
      for (const Direction way : {Direction::right, Direction::down}) {
        const Cell next = plot + offset(way);
        if (!rooms_.contains(next) || rooms_[next].zone != rooms_[plot].zone) continue;
        if (leads_to(plot, next) || leads_to(next, plot)) continue;
        if (random_.below(2) == 0) dig_corridor(plot, next);
      }
    }
  }

  bool leads_to(Cell parent, Cell child) const {
    return child != start_ && rooms_[child].parent == parent;
  }

  // A pool leaves a dry rim around it.
  void flood(const Box& room) {
    fill({room.first + Cell{1, 1}, room.last - Cell{1, 1}}, Tile::water);
  }

  Cell far_end_of(int zone) const {
    return std::ranges::max(order_, {}, [&](Cell plot) {
      return rooms_[plot].zone == zone ? *rooms_[plot].depth : -1;
    });
  }

  // The better gear and the ogres are in the deeper half. The first room stays safe and empty.
  void furnish() {
    std::vector<Cell> all(order_.begin() + 1, order_.end());
    std::ranges::sort(all, {}, [&](Cell plot) { return std::pair(*rooms_[plot].depth, plot); });
    const auto middle = all.begin() + std::ssize(all) / 2;
    const std::vector<Cell> near(all.begin(), middle);
    const std::vector<Cell> far(middle, all.end());

    for (const Tile item : {Tile::dagger, Tile::leather}) put(item, near);
    for (const Tile item : {Tile::sword, Tile::mail, Tile::potion}) put(item, far);
    put(Tile::heart, all);
    for (int enemy = 1; enemy <= config_.enemies; ++enemy) {
      const bool ogre = enemy % 3 == 0;
      put(ogre ? Tile::ogre : Tile::goblin, ogre ? far : all);
    }
    for (const Cell plot : all) put(Tile::coin, {plot});
  }

  // On a free cell of one of the rooms, if there is any.
  void put(Tile tile, const std::vector<Cell>& plots) {
    std::vector<Cell> free;
    for (const Cell plot : plots) {
      for (const Cell cell : rooms_[plot].box.cells()) {
        if (map_[cell] == Tile::floor) free.push_back(cell);
      }
    }
    if (!free.empty()) map_[random_.pick(free)] = tile;
  }

  const Config& config_;
  Random& random_;
  Map map_;
  Grid<Room> rooms_;
  Cell start_;
  /// The plots, each after its parent.
  std::vector<Cell> order_;
};

}  // namespace

Map generate_map(const Config& config, Random& random) {
  return Generator(config, random).run();
}

}  // namespace gridstep::dungeon
