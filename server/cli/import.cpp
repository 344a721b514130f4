#include "proto/tiled/import.hpp"

#include <iostream>
#include <nlohmann/json.hpp>

#include "server/cli/commands.hpp"

namespace gridstep::cli {

Exit import_map(const ImportOptions& options, const proto::Catalog& /*catalog*/) {
  const tiled::Imported imported =
      tiled::import_dungeon(options.map, options.solid, options.project);
  for (const std::string& warning : imported.warnings) std::cerr << "warning: " << warning << '\n';
  for (const std::string& note : imported.notes) std::cerr << "note: " << note << '\n';
  std::cout << nlohmann::json{{"map", imported.rows}}.dump(2) << '\n';
  return Exit::fine;
}

}  // namespace gridstep::cli
