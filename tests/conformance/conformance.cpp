#include "conformance/conformance.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "gridstep/conformance.hpp"
#include "gridstep/games.hpp"
#include "proto/recording/reader.hpp"

namespace gridstep::test {
namespace {

using Lines = std::vector<std::string>;

const proto::Catalog& catalog() {
  static const proto::Catalog games(builtin_games());
  return games;
}

TEST_P(Conformance, Holds) {
  const auto& [game, seats, config] = GetParam();
  EXPECT_EQ(conformance_failure(catalog().latest(game), {seats, config}), "");
}

TEST(EveryGame, HasAGoldenRecordingOfEachVersionOfItsRules) {
  namespace fs = std::filesystem;
  for (const GameType& game : builtin_games()) {
    const fs::path folder = fs::path(GRIDSTEP_SOURCE_DIR) / "replays" / game.about.name.str();
    const auto shows_it = [&](const fs::directory_entry& file) {
      if (file.path().extension() != ".jsonl") return false;
      std::ifstream in(file.path());
      const About& about = proto::RecordingReader(in, catalog()).header().game->about;
      return about.name == game.about.name && about.rules == game.about.rules;
    };
    EXPECT_TRUE(fs::exists(folder) && std::ranges::any_of(fs::directory_iterator(folder), shows_it))
        << folder << " has no recording of rules " << game.about.rules;
  }
}

TEST(EveryGame, HasJoinedTheConformanceSuite) {
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  Lines suites;
  suites.reserve(static_cast<std::size_t>(tests.total_test_suite_count()));
  for (int i = 0; i < tests.total_test_suite_count(); ++i) {
    suites.emplace_back(tests.GetTestSuite(i)->name());
  }
  for (const GameType* game : catalog().offered()) {
    EXPECT_EQ(std::ranges::count(suites, game->about.name.str() + "/Conformance"), 1)
        << game->about.name.view();
  }
}

}  // namespace
}  // namespace gridstep::test
