#include <gridstep/games.hpp>
#include <gridstep/program.hpp>

#include "fleet.hpp"

int main(int argc, char** argv) {
  std::vector<gridstep::GameType> games = gridstep::builtin_games();
  games.insert(games.begin(), fleet::game());
  return gridstep::run_program(argc, argv, games);
}
