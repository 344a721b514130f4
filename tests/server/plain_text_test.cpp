#include "proto/json/plain_text.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "games.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/recording/lines.hpp"
#include "proto/wire/requests.hpp"

namespace gridstep::proto {
namespace {

// A space at the end changes nothing, except that only the parser will read the text.
template <class Read>
void expect_as_parsed(const std::string& text, Read read) {
  const auto outcome = [&](const std::string& spelling) -> std::string {
    try {
      return read(spelling);
    } catch (const std::exception&) {
      return "refused";
    }
  };
  EXPECT_EQ(outcome(text), outcome(text + " ")) << text;
}

// The text, and all that one slip of the finger makes of it.
std::vector<std::string> slips_of(const std::string& text) {
  std::vector<std::string> slips{text};
  for (std::size_t at = 0; at < text.size(); ++at) {
    slips.push_back(text.substr(0, at));
    slips.push_back(std::string(text).erase(at, 1));
    for (const char* extra : {"0", "9", "-", ".", "\"", ",", "}", "99999999999999999999"}) {
      slips.push_back(std::string(text).insert(at, extra));
    }
  }
  return slips;
}

class Plain : public testing::Test {
 protected:
  const Catalog catalog{builtin_games()};
  const GameType& match3 = catalog.latest("match3");
  const std::string swap = R"("action":{"kind":"swap","from":[3,4],"to":[4,4],"ids":[12,13]})";
};

TEST_F(Plain, LinesAreReadAsTheParserReadsThem) {
  const auto read = [&](const std::string& text) {
    const RecordingLine line = read_line(text, {.game = &match3});
    const auto* check = std::get_if<CheckLine>(&line);
    return check ? check_line(*check) : command_line(match3, std::get<Command>(line));
  };
  for (const std::string& line :
       {R"({"type":"input","tick":7,"seat":0,"seq":2,)" + swap + R"(,"repeat":true})",
        std::string(R"({"type":"check","tick":70,"hash":"00f1e2d3c4b5a697"})")}) {
    EXPECT_EQ(read(line), line);
    for (const std::string& slip : slips_of(line)) expect_as_parsed(slip, read);
  }
}

TEST_F(Plain, InputsAreReadAsTheParserReadsThem) {
  const auto read = [&](const std::string& text) {
    const Request request = read_request(text, catalog, &match3);
    return command_line(match3, std::get<Command>(std::get<SessionRequest>(request)));
  };
  for (const std::string& slip : slips_of(R"({"type":"input","seq":2,)" + swap + "}")) {
    expect_as_parsed(slip, read);
  }
}

TEST_F(Plain, EveryGamesActionsAreWrittenAndReadWithoutATree) {
  for (const GameType* game : catalog.offered()) {
    const Simulation simulation({.game = game, .seed = "1"});
    for (const std::any& action : simulation.rules().legal_any(simulation.world(), 0)) {
      const std::string text = action_text(*game, action);
      EXPECT_EQ(text, dump(write_action(*game, action)));
      std::any read;
      ASSERT_TRUE(PlainText(text).action(*game, read)) << text;
      EXPECT_EQ(action_text(*game, read), text);
    }
  }
}

}  // namespace
}  // namespace gridstep::proto
