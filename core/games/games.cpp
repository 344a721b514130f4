#include "gridstep/games.hpp"

#include "blocks/blocks.hpp"
#include "dungeon/dungeon.hpp"
#include "match3/match3.hpp"
#include "stack/stack.hpp"

namespace gridstep {

std::vector<GameType> builtin_games() {
  return {
      match3::game(),
      dungeon::game(),
      stack::game(),
      blocks::game(),
  };
}

}  // namespace gridstep
