#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/playtest/random_fields.hpp"
#include "proto/json/fields_json.hpp"

namespace gridstep::proto {
namespace {

struct Card {
  int rank = 1;
  std::vector<std::string> tags;

  void describe(Fields& fields) {
    fields.integer("rank", rank, {1, 13}, "");
    fields.texts("tags", tags, {0, 2}, "");
  }
};

struct Hand {
  std::vector<int> bets{5, 10};
  std::vector<Card> cards{{.rank = 7}};

  void describe(Fields& fields) {
    fields.integers("bets", bets, {1, 3}, {1, 99}, "Each bet");
    fields.objects("deck.cards", cards, {0, 4}, "");
  }
};

const GameType& game() {
  static const GameType type{
      .default_config = Hand{},
      .default_action = Hand{},
      .describe_config = [](std::any& any, Fields& f) { std::any_cast<Hand&>(any).describe(f); },
      .describe_action = [](std::any& any, Fields& f) { std::any_cast<Hand&>(any).describe(f); }};
  return type;
}

std::string as_config(std::string_view text) try {
  const Document document(text);
  return dump(write_config(game(), read_config(game(), document.root("config"))));
} catch (const Invalid& invalid) {
  return invalid.what();
}

TEST(ListFields, AreReadWithTheirItemsDefaults) {
  EXPECT_EQ(as_config("{}"), R"({"bets":[5,10],"deck":{"cards":[{"rank":7,"tags":[]}]}})");
  EXPECT_EQ(as_config(R"({"bets":[2.0],"deck":{"cards":[{"tags":["a\"b"]},{"rank":2}]}})"),
            R"({"bets":[2],"deck":{"cards":[{"rank":1,"tags":["a\"b"]},{"rank":2,"tags":[]}]}})");
  EXPECT_EQ(as_config(R"({"deck":{"cards":{}}})"), R"({"bets":[5,10],"deck":{"cards":[]}})");
}

TEST(ListFields, AMistakeNamesItsItem) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"bets":[]})", "config.bets must be a list of 1 to 3 items"},
           {R"({"bets":5})", "config.bets must be a list of 1 to 3 items"},
           {R"({"bets":[1,100]})", "config.bets[1] must be"},
           {R"({"bets":[null]})", "config.bets[0] "},
           {R"({"deck":{"cards":[7]}})", "config.deck.cards[0] must be a JSON object"},
           {R"({"deck":{"cards":[{"rnak":1}]}})", "config.deck.cards[0] has no field \"rnak\""},
           {R"({"deck":{"cards":[{"tags":[1]}]}})", "config.deck.cards[0].tags[0] must be"}}) {
    EXPECT_TRUE(as_config(text).starts_with(cause)) << as_config(text);
  }
}

TEST(ListFields, ArePublishedWithTheirItem) {
  EXPECT_EQ(
      dump(describe_config(game())[0]),
      R"({"name":"bets","type":"list","help":"Each bet","default":[5,10],"min":1,"max":3,"item":)"
      R"([{"name":"","type":"integer","help":"","default":0,"min":1,"max":99}]})");
}

TEST(ListFields, ScrambledActionsVaryAndComeBackFromTheirText) {
  Random random("lists");
  std::set<std::size_t> sizes;
  for (int n = 0; n < 200; ++n) {
    const std::any action = scrambled_action(game(), Hand{}, {}, random);
    sizes.insert(std::any_cast<const Hand&>(action).cards.size());
    const std::string text = action_text(game(), action);
    const Document document(text);
    EXPECT_EQ(action_text(game(), read_action(game(), document.root())), text);
    EXPECT_EQ(as_config(text), text);
  }
  EXPECT_EQ(sizes.size(), 5);
}

}  // namespace
}  // namespace gridstep::proto
