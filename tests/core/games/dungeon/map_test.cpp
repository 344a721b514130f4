#include "dungeon/map.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/table.hpp"

namespace gridstep::dungeon {
namespace {

using test::Lines;
using test::Table;

std::string error_of(Lines map, int seats = 1) {
  return test::config_error(game(), Config{.map = std::move(map)}, seats);
}

std::ptrdiff_t count(const Map& map, Tile wanted) {
  return std::ssize(cells_with(map, [=](Tile tile) { return tile == wanted; }));
}

// Walks on dry land only, and unlocks a door only when there is nowhere else to go.
bool can_be_won(const Map& map) {
  Grid<int> seen(map.size());
  std::vector<Cell> open = start_cells(map, 1);
  std::vector<Cell> doors;
  for (int keys = 0; !open.empty() || (keys > 0 && !doors.empty());) {
    if (open.empty()) {
      open.push_back(doors.back());
      doors.pop_back();
      --keys;
    }
    const Cell cell = open.back();
    open.pop_back();
    if (map[cell] == Tile::exit) return true;
    if (map[cell] == Tile::key) ++keys;
    for (const Direction direction : directions) {
      const Cell next = cell + offset(direction);
      if (map[next] == Tile::wall || map[next] == Tile::water || seen[next]++ > 0) continue;
      (map[next] == Tile::door ? doors : open).push_back(next);
    }
  }
  return false;
}

// Without the audit of every frame that a `Table` makes, so that many games stay quick.
std::string bots_ending(const Config& config, int seats, int seed) {
  const GameType type = game();
  Simulation simulation({&type, std::to_string(seed), seats, config});
  for (Seq seq = 1; seq <= 5000 && !simulation.result(); ++seq) {
    const Seat seat = simulation.world().turn();
    simulation.submit({.tick = simulation.tick() + 1,
                       .seat = seat,
                       .seq = seq,
                       .action = *simulation.rules().best_any(simulation.world(), seat)});
    const Tick round_over = simulation.tick() + 100;
    while (simulation.advance(round_over)) simulation.rules().check(simulation.world());
  }
  return simulation.result() ? simulation.result()->reason.str() : "stuck";
}

TEST(DungeonMap, EveryLetterBecomesItsPiece) {
  const Table table(game(), Config{.map = {"#.~@eEkD", "$>h!dslm"}});
  EXPECT_EQ(table.rows(), (Lines{"#.~@eekD", "$>h!dslm"}));
}

TEST(DungeonMap, AMistakeIsNamed) {
  EXPECT_EQ(error_of({"@..", ".x."}),
            "map, row 2, column 2: 'x' is not one of \"#.~@eEkD$>h!dslm\"");
  EXPECT_EQ(error_of({"@..", ".."}), "map, row 2 has 2 columns, but row 1 has 3");
  EXPECT_EQ(error_of({"..>"}), "map has no '@' for the player to start on");
  EXPECT_EQ(error_of({""}), "map has no '@' for the player to start on");
  EXPECT_EQ(error_of({"@.D.."}, 3),
            "map has room for 2 of the 3 seats: each needs an '@', or floor near one");
  EXPECT_EQ(error_of(Lines(3, "@" + std::string(200, 'e'))),
            "map, row 3, column 102: a map has 500 enemies at most");
}

TEST(DungeonMap, SeatsTakeTheStartsInOrderThenTheNearestFloor) {
  const Config config{.map = {".#@$..", ".#@#.."}};
  EXPECT_EQ(Table(game(), config, 1).rows(), (Lines{".#@$..", ".#.#.."}));
  EXPECT_EQ(Table(game(), config, 4).rows(), (Lines{".#@$@@", ".#@#.."}));
}

TEST(DungeonGenerator, TheExitCanAlwaysBeReached) {
  Random random("sizes");
  for (int n = 0; n < 400; ++n) {
    Config config;
    const int longest = n % 2 == 0 ? 12 : 64;
    config.width = random.between(9, longest);
    config.height = random.between(9, longest);
    config.enemies = random.between(0, 60);
    config.doors = random.between(0, 8);
    const Map map = generate_map(config, random);
    SCOPED_TRACE(testing::PrintToString(write_map(map)));
    ASSERT_TRUE(can_be_won(map));
    ASSERT_EQ(count(map, Tile::key), count(map, Tile::door));
    ASSERT_EQ(start_cells(map, 4).size(), 4U);
  }
}

TEST(DungeonGenerator, TheDefaultMapHasEverythingAndItsDoorsMatter) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(std::to_string(seed));
    Map map = generate_map({}, random);
    EXPECT_EQ(map.size(), (Size{25, 19}));
    EXPECT_EQ(count(map, Tile::goblin), 6);
    EXPECT_EQ(count(map, Tile::ogre), 3);
    EXPECT_EQ(count(map, Tile::door), 2);
    map[cells_with(map, [](Tile tile) { return tile == Tile::key; }).front()] = Tile::floor;
    EXPECT_FALSE(can_be_won(map));
  }
}

TEST(DungeonGenerator, TheSeedDecidesTheMap) {
  EXPECT_EQ(Table(game(), {}, 1, "a").rows(), Table(game(), {}, 1, "a").rows());
  EXPECT_NE(Table(game(), {}, 1, "a").rows(), Table(game(), {}, 1, "b").rows());
}

TEST(DungeonBot, SwimsForAKeyWhenItMust) {
  EXPECT_EQ(bots_ending({.map = {"k~~@.D>"}}, 1, 0), "escaped");
}

TEST(DungeonBot, UsuallyEscapesAndNeverGetsStuck) {
  for (int seats = 1; seats <= 4; ++seats) {
    int escapes = 0;
    for (int seed = 0; seed < 10; ++seed) {
      const std::string ending = bots_ending({}, seats, seed);
      EXPECT_TRUE(ending == "escaped" || ending == "died") << ending << " with seed " << seed;
      escapes += ending == "escaped" ? 1 : 0;
    }
    EXPECT_GE(escapes, 8) << seats << " seats";
  }
}

}  // namespace
}  // namespace gridstep::dungeon
