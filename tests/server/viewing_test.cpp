#include "proto/recording/viewer_data.hpp"

#include <gtest/gtest.h>

#include "games.hpp"

namespace gridstep::proto {
namespace {

// One input, which is played again and again for 10,000 ticks.
constexpr const char* endless_swaps =
    R"({"type":"header","format":"gridstep-replay","version":1,"game":"match3","seed":"1",)"
    R"("config":{"moves":0}})"
    "\n"
    R"({"type":"input","tick":1,"action":{"kind":"swap","from":[0,0],"to":[1,0]},"repeat":true})"
    "\n"
    R"({"type":"cancel","tick":10000})";

std::string refusal(ViewingLimits limits) {
  try {
    run_for_viewer(endless_swaps, Catalog(builtin_games()), limits);
  } catch (const TooLongToView& too_long) {
    return too_long.what();
  }
  return "none";
}

TEST(Viewing, StopsAShortFileThatMakesTooManyFrames) {
  EXPECT_EQ(refusal({}), "none");
  EXPECT_NE(refusal({.bytes = 10'000}).find("more than the 10000 bytes"), std::string::npos);
}

TEST(Viewing, StopsWhenItsTimeIsUp) {
  EXPECT_EQ(refusal({.time = std::chrono::seconds(0)}),
            "by tick 1, it has run for the 0 s that the viewer allows");
}

}  // namespace
}  // namespace gridstep::proto
