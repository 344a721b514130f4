#include "gridstep/conformance.hpp"

#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "server/cli/commands.hpp"

namespace gridstep::cli {

Exit check(const CheckOptions& options, const proto::Catalog& catalog) {
  std::vector<const GameType*> games = catalog.current();
  if (!options.game.empty()) {
    games = {&catalog.latest(options.game)};
  } else if (options.scripts > 0) {
    games.resize(options.scripts);
  }
  if (!options.configs.empty() && games.size() > 1)
    throw std::runtime_error("--config needs one game: name it");

  bool all_pass = true;
  for (const GameType* game : games) {
    std::vector<ConformanceCase> cases;
    for (const std::string& path : options.configs) {
      const Header header = header_for({.game = game->about.name.str(), .config = path}, catalog);
      cases.push_back({.config = proto::dump(proto::write_config(*header.game, header.config))});
    }
    all_pass = run_conformance(*game, cases) == 0 && all_pass;
  }
  return all_pass ? Exit::fine : Exit::failed;
}

}  // namespace gridstep::cli
