#include "gridstep/games.hpp"
#include "server/cli/lua_host.hpp"
#include "server/cli/program.hpp"

int main(int argc, char** argv) {
  using namespace gridstep;
  return cli::run_program(argc, argv, builtin_games(),
                          {cli::import_map, cli::new_project, cli::check, cli::allow_lua});
}
