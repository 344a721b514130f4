#include <gridstep/program.hpp>

#include "game.hpp"

int main(int argc, char** argv) {
  return gridstep::run_program(argc, argv, {game()});
}
