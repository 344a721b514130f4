#pragma once

#include <vector>

#include "gridstep/game.hpp"

namespace gridstep::test {

/// Two games with one action, `poke`, and one bug each: `throwing` throws when it is poked, and
/// `fickle` adds a number from outside the session to its score.
std::vector<GameType> faulty_games();

/// Its bot thinks for an hour.
GameType brooding_game();
/// The secret field `answer` of its config is also a concealed stat.
GameType guessing_game();

}  // namespace gridstep::test
