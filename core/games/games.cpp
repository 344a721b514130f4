#include "games.hpp"

#include "match3/match3.hpp"

namespace gridstep {

std::vector<GameType> builtin_games() {
  return {
      match3::game(),
  };
}

}  // namespace gridstep
