#include "ships.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace fleet {

std::vector<Cell> cells_of(Berth berth, int length) {
  std::vector<Cell> cells{berth.at};
  while (std::ssize(cells) < length) {
    cells.push_back(cells.back() + offset(berth.down ? Direction::down : Direction::right));
  }
  return cells;
}

std::optional<std::size_t> ship_on(const Config& config, const Berths& berths, Cell cell) {
  for (std::size_t ship = 0; ship < berths.size(); ++ship) {
    if (std::ranges::count(cells_of(berths[ship], config.ships[ship]), cell) > 0) return ship;
  }
  return std::nullopt;
}

Name objection(const Config& config, const Berths& berths) {
  std::set<Cell> taken;
  for (std::size_t ship = 0; ship < berths.size(); ++ship) {
    for (const Cell cell : cells_of(berths[ship], config.ships[ship])) {
      if (!Size{config.size, config.size}.contains(cell)) return "off_the_sea";
      if (!taken.insert(cell).second) return "overlap";
    }
  }
  return {};
}

Berths turned(const Config& config, Berths berths, std::size_t ship, Cell about) {
  const Berth old = berths[ship];
  std::vector<Cell> pivots = cells_of(old, config.ships[ship]);
  pivots.insert(pivots.begin(), about);
  for (const Cell pivot : pivots) {
    const Cell arm = pivot - old.at;
    berths[ship] = {pivot - Cell{arm.y, arm.x}, !old.down};
    if (objection(config, berths).empty()) break;
  }
  return berths;
}

Berths random_berths(const Config& config, Random& random) {
  const int cells = std::reduce(config.ships.begin(), config.ships.end());
  if (cells * 2 > config.size * config.size) {
    throw ConfigError("ships cover " + std::to_string(cells) +
                      " cells, which is over half of the sea");
  }
  Berths berths;
  while (berths.size() < config.ships.size()) {
    const int x = random.below(config.size);
    const int y = random.below(config.size);
    berths.push_back({{x, y}, random.below(2) == 1});
    if (objection(config, berths).empty()) continue;
    // Now and then it starts anew, since the first ships may have left no room.
    berths.resize(random.below(50) == 0 ? 0 : berths.size() - 1);
  }
  return berths;
}

}  // namespace fleet
