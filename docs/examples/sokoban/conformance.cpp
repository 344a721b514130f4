#include <gridstep/conformance.hpp>

#include "sokoban.hpp"

int main() {
  return gridstep::run_conformance(sokoban::game(), {{.config = R"({"level":"6#|#@$-.#|6#"})"}});
}
