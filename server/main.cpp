#include "gridstep/games.hpp"
#include "server/cli/lua_host.hpp"
#include "server/cli/program.hpp"
#include "server/cli/project_files.hpp"
#include "server/scripts/assets.hpp"

namespace gridstep {
namespace {

void allow_lua_with_builtin_games(proto::Catalog& catalog, std::size_t bytes) {
  cli::allow_lua(catalog, bytes);
  for (const auto& [name, files] : server::builtin_folders(server::project_files())) {
    const server::ScriptFolder folder = server::folder_of(files);
    GameType game = server::compile_folder(folder, catalog);
    server::add_assets(game, folder);
    catalog.add(std::move(game));
  }
}

}  // namespace
}  // namespace gridstep

int main(int argc, char** argv) {
  using namespace gridstep;
  return cli::run_program(
      argc, argv, builtin_games(),
      {cli::import_map, cli::new_project, cli::check, cli::publish, allow_lua_with_builtin_games});
}
