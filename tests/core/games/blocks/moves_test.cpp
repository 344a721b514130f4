#include <gtest/gtest.h>

#include <set>

#include "well_table.hpp"

namespace gridstep::blocks {
namespace {

using Ticks = std::vector<Tick>;

std::string times(int count, std::string_view keys) {
  std::string all;
  for (int n = 0; n < count; ++n) all += keys;
  return all;
}

// The first shape's blocks are the first pieces of an empty well. The fourth is in its lowest row.
Cell first_shape(const WellTable& table) {
  return table.world().piece(PieceId{4}).place.cell;
}

std::string dealt(const std::string& seed, int count, const std::string& queue = "") {
  WellTable table({.height = 64, .queue = queue}, 1, seed);
  std::string letters = table.world().piece(PieceId{1}).name.str();
  while (std::ssize(letters) < count) {
    letters += table.text("next").front();
    table.press("!");
  }
  return letters;
}

TEST(BlocksShapes, EachAppearsInTheMiddleWithItsGhostOnTheFloor) {
  const std::vector<std::pair<std::string, Lines>> shapes{
      {"I", {"..........", "...IIII..."}}, {"O", {"....OO....", "....OO...."}},
      {"T", {"....T.....", "...TTT...."}}, {"S", {"....SS....", "...SS....."}},
      {"Z", {"...ZZ.....", "....ZZ...."}}, {"J", {"...J......", "...JJJ...."}},
      {"L", {".....L....", "...LLL...."}}};
  for (auto [letter, picture] : shapes) {
    const WellTable table({.queue = letter});
    EXPECT_EQ(table.world().size(), (Size{10, 40}));
    EXPECT_EQ(table.rows_from(19, 2), picture);
    for (std::string& row : picture) std::ranges::replace(row, letter.front(), ':');
    EXPECT_EQ(table.rows_from(38, 2), picture);
  }
}

TEST(BlocksShapes, EverySevenAfterTheQueueAreAllSeven) {
  const std::string letters = dealt("bag", 23, "SS");
  EXPECT_EQ(letters.substr(0, 2), "SS");
  std::set<std::string> orders;
  for (const std::size_t start : {2U, 9U, 16U}) {
    std::string bag = letters.substr(start, 7);
    orders.insert(bag);
    std::ranges::sort(bag);
    EXPECT_EQ(bag, "IJLOSTZ");
  }
  EXPECT_EQ(orders.size(), 3U);
  EXPECT_NE(dealt("one", 7), dealt("another", 7));
}

TEST(BlocksShapes, ThePreviewShowsWhatComes) {
  WellTable table({.queue = "TIJLOSZ"});
  EXPECT_EQ(table.text("next"), "IJLOS");
  table.press("!");
  EXPECT_EQ(table.text("next"), "JLOSZ");
  EXPECT_EQ(WellTable({.preview = 0}).text("next"), "");
  EXPECT_EQ(WellTable({.preview = 7}).text("next").size(), 7U);
}

TEST(BlocksMoves, AShapeKeepsItsIdsAndMovesInNoTime) {
  WellTable table({.queue = "T", .ghost = false});
  table.press("c");
  // The centre stays; each arm takes the next one's place.
  EXPECT_EQ(table.events(),
            (Lines{"1: move [4, 19] to [5, 20] for 0", "1: move [3, 20] to [4, 19] for 0",
                   "1: move [5, 20] to [4, 21] for 0"}));
  table.press("a<!");
  EXPECT_EQ(first_shape(table), (Cell{4, 39}));
}

TEST(BlocksMoves, AShiftThatDoesNotFitIsIllegal) {
  WellTable table({.queue = "O"});
  table.press("<<<<<");
  EXPECT_EQ(table.statuses().at(3), "1: 0/4 applied");
  EXPECT_EQ(table.statuses().at(4), "1: 0/5 rejected illegal");
  EXPECT_EQ(table.rows_from(38, 2), (Lines{"::........", "::........"}));
  EXPECT_EQ(table.simulation().rules().legal_any(table.world(), 0).size(), 6U);
}

TEST(BlocksMoves, AnOTurnsWithoutMoving) {
  WellTable table({.queue = "O"});
  table.press("c");
  EXPECT_EQ(table.statuses(), Lines{"1: 0/1 applied"});
  EXPECT_EQ(table.events(), Lines{});
}

TEST(BlocksMoves, ATurnKicksOffTheWallAndTheFloor) {
  WellTable wall({.queue = "I"});
  wall.press("c<<<<<c");  // R to 2: the third kick, two to the right.
  EXPECT_EQ(wall.rows_from(21, 1), Lines{"IIII......"});

  WellTable floor({.queue = "T"});
  floor.press(times(19, "v") + "c");  // 0 to R: the third kick, left and up.
  EXPECT_EQ(floor.stack(3), (Lines{"...T......", "...TT.....", "...T......"}));
}

TEST(BlocksMoves, ATurnWithNoRoomIsIllegal) {
  WellTable table({.layout = shaft(8), .queue = "I"});
  table.press("c>>>>" + times(16, "v") + "c");
  EXPECT_EQ(table.statuses().at(20), "1: 0/21 applied");
  EXPECT_EQ(table.statuses().back(), "1: 0/22 rejected illegal");
}

TEST(BlocksMoves, DropsScoreByTheRowWhateverTheLevel) {
  WellTable table({.level = 3, .queue = "TO"});
  table.press("vvv");
  EXPECT_EQ(table.stat("score"), 3);
  table.press("!");
  EXPECT_EQ(table.stat("score"), 3 + 2 * 16);
  EXPECT_EQ(table.lock_ticks(), Ticks{2});
  EXPECT_EQ(table.rows_from(36, 4),
            (Lines{"....::....", "....::....", "....T.....", "...TTT...."}));
}

TEST(BlocksMoves, ARepeatingSoftDropStopsOnTheFloorAndDoesNotLock) {
  WellTable table({.queue = "T"});
  table.repeat(Press{Key::soft_drop});
  table.run(60);
  EXPECT_EQ(table.statuses().back(), "20: 0/1 rejected illegal again");
  EXPECT_EQ(table.lock_ticks(), Ticks{19 + 30});
}

TEST(BlocksHold, SwapsOncePerLockAndTheShapeStartsAfresh) {
  WellTable table({.queue = "TIJLOSZZ"});
  EXPECT_EQ(table.text("hold"), "");
  table.press("c<<vhh");
  EXPECT_EQ(table.statuses().back(), "1: 0/6 rejected illegal");
  EXPECT_EQ(table.text("hold"), "T");
  EXPECT_EQ(table.text("next"), "JLOSZ");
  EXPECT_EQ(table.rows_from(19, 3), (Lines{"..........", "...IIII...", ".........."}));

  table.press("!h");
  EXPECT_EQ(table.text("hold"), "J");
  EXPECT_EQ(table.text("next"), "LOSZZ");
  EXPECT_EQ(table.rows_from(19, 2), (Lines{"....T.....", "...TTT...."}));
}

TEST(BlocksHold, CanBeSwitchedOff) {
  WellTable table({.hold = false});
  table.press("h");
  EXPECT_EQ(table.statuses(), Lines{"1: 0/1 rejected illegal"});
}

Ticks fall_ticks(int level, Tick until) {
  WellTable table({.level = level});
  table.run_to(until);
  Ticks ticks;
  for (const Frame& frame : table.frames()) ticks.push_back(frame.tick);
  return ticks;
}

TEST(BlocksGravity, FollowsTheLevelAndCarriesTheRemainder) {
  EXPECT_EQ(fall_ticks(1, 200), (Ticks{60, 120, 180}));
  EXPECT_EQ(fall_ticks(5, 90), (Ticks{22, 43, 64, 86}));  // 65536 / 3076 = 21.3 ticks a row.

  WellTable fast({.level = 15, .queue = "T"});
  fast.run(3);  // 3 * 154743 / 65536 = 7.08 rows.
  EXPECT_EQ(first_shape(fast).y, 27);

  WellTable instant({.level = 20, .queue = "T"});
  instant.run(1);
  EXPECT_EQ(first_shape(instant).y, 39);
  EXPECT_EQ(instant.stat("score"), 0);
}

TEST(BlocksGravity, SleepsUntilTheNextRowWhichOnlyASoftDropPutsOff) {
  WellTable table({.queue = "T"});
  table.run_to(29);
  table.press("<c");
  EXPECT_EQ(table.simulation().next_due(), 60);
  table.press("v");
  EXPECT_EQ(table.simulation().next_due(), 31 + 60);
}

TEST(BlocksLock, AShapeLocksThirtyTicksAfterItLands) {
  WellTable table({.queue = "T"});
  table.run_to(1200);
  EXPECT_EQ(table.lock_ticks(), Ticks{19 * 60 + 30});
}

TEST(BlocksLock, AMoveRestartsTheDelayButAnIllegalOneDoesNot) {
  WellTable table({.level = 20, .queue = "O"});
  table.run_to(19);
  table.press("<<<<");
  table.run_to(39);
  table.press("<v");
  table.run_to(60);
  EXPECT_EQ(table.lock_ticks(), Ticks{50});
}

TEST(BlocksLock, TheFifteenthMoveLocksAtOnce) {
  WellTable table({.level = 20, .queue = "O"});
  for (Tick move = 1; move <= 15; ++move) {
    table.run_to(move * 20 - 1);
    table.send(std::string_view("<c>").substr(static_cast<std::size_t>(move % 3), 1));
  }
  table.run(1);
  EXPECT_EQ(table.lock_ticks(), Ticks{300});
}

TEST(BlocksLock, MovesBeforeLandingAreNotCounted) {
  // The O is level with the top of the tower all the while, and then slides onto it.
  WellTable table({.layout = Lines(19, "#........."), .queue = "O"});
  table.press(times(10, "<>") + "<<<<");
  table.run_to(40);
  EXPECT_EQ(table.lock_ticks(), Ticks{31});
}

TEST(BlocksLock, ALowerRowGivesTheMovesBack) {
  WellTable table({.level = 20, .layout = {"#####....."}, .queue = "O"});
  table.press(times(7, "<>") + ">");  // The fifteenth takes it off the ledge.
  table.run(1);
  table.press(times(7, "><"));
  EXPECT_EQ(table.lock_ticks(), Ticks{});
  table.press(">");
  EXPECT_EQ(table.lock_ticks(), Ticks{4});
  EXPECT_EQ(table.stack(2), (Lines{"......OO..", "#####.OO.."}));
}

TEST(BlocksLock, SpinningCannotKeepAShapeInTheAir) {
  WellTable table({.queue = "I"});
  table.press(times(19, "v"));
  table.repeat(Press{Key::rotate_cw});
  table.run(15);
  EXPECT_EQ(table.lock_ticks(), Ticks{16});
}

TEST(BlocksLock, InputIsHeldInThePauseBeforeAShape) {
  WellTable table({.queue = "TO", .ticks = {.spawn = 7}});
  table.press("!<");
  EXPECT_EQ(table.statuses(), (Lines{"1: 0/1 applied", "1: 0/2 held", "8: 0/2 applied"}));
  EXPECT_EQ(table.rows_from(20, 1), Lines{"...OO....."});
}

TEST(BlocksTopOut, AShapeThatLocksWhollyOutOfSightLoses) {
  WellTable table({.layout = Lines(19, "##........"), .queue = "OO"});
  table.press("<<<<!");
  EXPECT_EQ(table.end_reason(), "");

  WellTable tower({.layout = Lines(20, "#####....."), .queue = "OO"});
  tower.press("<<<<!");
  EXPECT_EQ(tower.end_reason(), "top_out");
  EXPECT_EQ(tower.winners(), std::vector<Seat>{});
  EXPECT_EQ(tower.cues(), Lines{"top_out"});
}

TEST(BlocksTopOut, AShapeWithNoRoomToAppearLoses) {
  WellTable table({.layout = Lines(19, "....#....."), .queue = "OT"});
  table.press("!");  // Half in sight, which would do, but in the T's way.
  EXPECT_EQ(table.end_reason(), "top_out");
  EXPECT_EQ(table.rows_from(18, 3), (Lines{"..........", "....OO....", "....OO...."}));
}

TEST(BlocksTopOut, SoDoesOneThatComesFromHold) {
  WellTable table({.layout = Lines(19, "..#......."), .queue = "OOI"});
  table.press("<<!");  // Takes columns 2 and 3: an O still has room, an I has not.
  EXPECT_EQ(table.end_reason(), "");
  table.press("h");
  EXPECT_EQ(table.end_reason(), "top_out");
}

TEST(BlocksConfig, TheSizeAndTheLayoutMakeTheWell) {
  const WellTable table(
      {.width = 4, .height = 4, .hidden_rows = 2, .layout = {"r#L."}, .queue = "T"});
  EXPECT_EQ(table.rows(), (Lines{"....", ".T..", "TTT.", ".:..", ":::.", "r#L."}));
  EXPECT_EQ(table.world().at({0, 5})->name, "red");
  EXPECT_EQ(table.world().at({1, 5})->name, "garbage");
  EXPECT_EQ(table.world().at({{1, 3}, 1})->name, "ghost");
}

TEST(BlocksConfig, AMistakeIsNamed) {
  const auto error = [](const Config& config) { return test::config_error(game(), config); };
  EXPECT_EQ(error({.queue = "TIx"}), "queue, letter 3 is not one of \"IOTSZJL\"");
  EXPECT_EQ(error({.layout = {"#.#"}}), "layout, row 1 has 3 columns, but width is 10");
  EXPECT_EQ(error({.layout = {""}}), "layout, row 1 has 0 columns, but width is 10");
  EXPECT_EQ(error({.layout = shaft(20)}), "layout has 21 rows, but height is 20");
  EXPECT_EQ(error({.layout = shaft(1, {"##########"})}), "layout, row 2 is full; it needs a '.'");
  EXPECT_EQ(error({.layout = shaft(1, {"...:......"})}),
            "layout, row 2, column 4: ':' is not one of \".#IOTSZJLrgbypo\"");
}

}  // namespace
}  // namespace gridstep::blocks
