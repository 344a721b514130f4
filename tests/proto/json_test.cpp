#include <gtest/gtest.h>

#include "gridstep/games.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/recording/lines.hpp"
#include "proto/wire/requests.hpp"

namespace gridstep::proto {
namespace {

class Reading : public testing::Test {
 protected:
  /// The header line that a `create` with these fields leads to, or the refusal.
  std::string created(const std::string& fields, const std::string& game = "match3") const {
    try {
      const std::string text = R"({"type":"create","game":")" + game + "\"," + fields + "}";
      return header_line(std::get<Create>(read_request(text, catalog, nullptr)).header);
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
  }

  const Catalog catalog{builtin_games()};
  const GameType& match3 = catalog.latest("match3");
};

TEST_F(Reading, ASeedMayBeAWholeNumberInAnySpelling) {
  for (const char* seed : {"42", "42.0", "4.2e1"}) {
    EXPECT_EQ(created(std::string(R"("seed":)") + seed), created(R"("seed":"42")"));
  }
  EXPECT_EQ(created(R"("seed":18446744073709551615)"), created(R"("seed":"18446744073709551615")"));
  for (const char* seed : {"42.5", "1e19", "9007199254740993.0"}) {
    EXPECT_TRUE(created(std::string(R"("seed":)") + seed).starts_with("seed must be")) << seed;
  }
}

TEST_F(Reading, AnEmptyListAndAnEmptyObjectStandForEachOther) {
  for (const char* config : {"[]", R"({"ticks":[]})", R"({"layout":{}})"}) {
    EXPECT_EQ(created(std::string(R"("config":)") + config), created(R"("config":{})"));
  }
  EXPECT_EQ(created(R"("config":[1])"), "config must be a JSON object, not a list of 1");
}

TEST_F(Reading, ALineMeansTheSameInAnySpelling) {
  const std::string line =
      R"({"type":"input","tick":7,"seat":0,"seq":2,"action":)"
      R"({"kind":"swap","from":[3,4],"to":[4,4],"ids":[12,13]},"repeat":true})";
  const std::string other = R"( {"repeat":true, "action":{"ids":[12,13.0],"to":[4,4],"from":[3,4],)"
                            R"("kind":"sw\u0061p"},"seq":1,"seq":2,"tick":7e0,"type":"input"})";
  for (const std::string& text : {line, other}) {
    EXPECT_EQ(command_line(match3, std::get<Command>(read_line(text, {.game = &match3}))), line);
  }
  EXPECT_THROW(read_line(line + '\0' + "x", {.game = &match3}), Invalid);
}

TEST_F(Reading, EveryGamesActionsComeBackFromTheirText) {
  for (const GameType* game : catalog.offered()) {
    const Simulation simulation({.game = game, .seed = "1"});
    for (const std::any& action : simulation.rules().legal_any(simulation.world(), 0)) {
      const std::string text = action_text(*game, action);
      const Document document(text);
      EXPECT_EQ(action_text(*game, read_action(*game, document.root())), text);
    }
  }
}

struct Elaborate {
  int x = 1;
  bool flag = true;
  std::string word = "é\"\n";
  std::vector<std::string> rows{"a", "b"};

  void describe(Fields& fields) {
    fields.kind("say");
    fields.integer("to.x", x, {0, 9}, "");
    fields.flag("loud", flag, "");
    fields.text("to.name.first", word, "");
    fields.rows("rows", rows, "");
  }
};

TEST(Writing, AnActionsDottedFieldsAreNested) {
  const GameType game{.describe_action = [](std::any& action, Fields& fields) {
    std::any_cast<Elaborate&>(action).describe(fields);
  }};
  EXPECT_EQ(action_text(game, Elaborate{}),
            R"({"kind":"say","to":{"x":1,"name":{"first":"é\"\n"}},"loud":true,"rows":["a","b"]})");
}

}  // namespace
}  // namespace gridstep::proto
