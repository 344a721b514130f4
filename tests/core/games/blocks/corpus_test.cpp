#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "blocks/well.hpp"

// The rotation cases of knewjade/solution-finder. They count y upward from the floor.
namespace gridstep::blocks {
namespace {

using Json = nlohmann::json;

constexpr Size size{10, 40};

Cell cell_of(const Json& cell) {
  return {cell.at(0).get<int>(), size.height - 1 - cell.at(1).get<int>()};
}

Well well_of(const std::vector<std::string>& rows) {
  const Grid<char> letters = read_grid("board", rows, ".#");
  Well well(size, 20);
  for (const Cell cell : letters.cells()) {
    if (letters[cell] == '#') well.fill(cell + Cell{0, size.height - letters.size().height});
  }
  return well;
}

Pose pose_of(Shape shape, const Json& position) {
  const std::size_t facing = std::string_view("0R2L").find(position.at("state").get<std::string>());
  const Cell bottom_left = cell_of(position.at("box"));
  const Pose pose{shape, static_cast<int>(facing), bottom_left - Cell{0, box_side(shape) - 1}};

  std::vector<Cell> cells;
  for (const Json& cell : position.at("cells")) cells.push_back(cell_of(cell));
  EXPECT_TRUE(std::ranges::is_permutation(pose.blocks(), cells));
  return pose;
}

void check_lock(Well well, const Step& step, const Json& derived) {
  constexpr std::array spins{"none", "mini", "full"};
  EXPECT_EQ(spins.at(static_cast<std::size_t>(well.spin(step))),
            derived.at("tspin").get<std::string>());
  EXPECT_EQ(well.landing(step.pose) == step.pose, derived.at("resting").get<bool>());
  for (const Cell block : step.pose.blocks()) well.fill(block);
  EXPECT_EQ(well.full_rows().size(), derived.at("lines").get<std::size_t>());
}

void check_turn(const Json& given) {
  SCOPED_TRACE(given.at("name").get<std::string>());
  const Well well = well_of(given.at("board"));
  const auto shape = static_cast<Shape>(shape_letters.find(given.at("piece").get<std::string>()));
  const Key key = given.at("rotate") == "cw" ? Key::rotate_cw : Key::rotate_ccw;

  const std::optional<Step> step = well.step(pose_of(shape, given), key);
  ASSERT_EQ(step.has_value(), !given.at("expect").is_null());
  if (!step) return;
  EXPECT_TRUE(step->pose == pose_of(shape, given.at("expect")));
  const Json& derived = given.at("derived");
  EXPECT_EQ(step->kick, derived.at("kick_index").get<int>());
  if (derived.contains("tspin")) check_lock(well, *step, derived);
}

TEST(BlocksCorpus, EveryTurnEndsWhereItsSourceSays) {
  const char* corpus =
      std::getenv("GRIDSTEP_CORPUS");  // NOLINT(concurrency-mt-unsafe): one thread.
  if (!corpus || *corpus == '\0') GTEST_SKIP() << "GRIDSTEP_CORPUS is not set";
  const std::filesystem::path path = std::filesystem::path(corpus) / "blocks/cases.jsonl";
  std::ifstream file(path);
  ASSERT_TRUE(file) << "can't read " << path;

  int cases = 0;
  for (std::string line; std::getline(file, line); ++cases) check_turn(Json::parse(line));
  EXPECT_EQ(cases, 132);
}

}  // namespace
}  // namespace gridstep::blocks
