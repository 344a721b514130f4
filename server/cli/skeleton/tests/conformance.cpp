#include <gridstep/conformance.hpp>

#include "game.hpp"

int main() {
  return gridstep::run_conformance(game(), {{.config = R"({"width":2,"height":2})"}});
}
