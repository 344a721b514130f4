#include <gridstep/program.hpp>

#include "sokoban.hpp"

int main(int argc, char** argv) {
  return gridstep::run_program(argc, argv, {sokoban::game()});
}
