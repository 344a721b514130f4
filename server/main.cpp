#include "games.hpp"
#include "server/cli/program.hpp"

int main(int argc, char** argv) {
  return gridstep::run_program(argc, argv, gridstep::builtin_games());
}
