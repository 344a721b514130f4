#include <gridstep/conformance.hpp>

#include "fleet.hpp"

int main() {
  return gridstep::run_conformance(fleet::game(), {{.config = R"({"size":5,"ships":[3,1]})"}});
}
