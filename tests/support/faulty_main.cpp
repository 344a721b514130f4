#include "gridstep/games.hpp"
#include "server/cli/program.hpp"
#include "support/faulty_games.hpp"
#include "support/relay.hpp"

int main(int argc, char** argv) {
  std::vector<gridstep::GameType> games = gridstep::builtin_games();
  for (const gridstep::GameType& game : gridstep::test::faulty_games()) games.push_back(game);
  for (const gridstep::GameType& game : gridstep::test::relay_versions()) games.push_back(game);
  games.push_back(gridstep::test::brooding_game());
  games.push_back(gridstep::test::guessing_game());
  return gridstep::run_program(argc, argv, games);
}
