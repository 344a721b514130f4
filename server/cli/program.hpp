#pragma once

#include "gridstep/program.hpp"
#include "server/cli/commands.hpp"

namespace gridstep::cli {

/// The commands that only `gridstep` itself has. The library leaves them out, and with them the
/// built-in games and Lua. One that is null is not offered.
struct OwnCommands {
  decltype(&cli::import_map) import_map = nullptr;
  decltype(&cli::new_project) new_project = nullptr;
  decltype(&cli::check) check = nullptr;
  decltype(&cli::publish) publish = nullptr;
  /// Lets the catalog compile scripts that may each take so many bytes, and adds the built-in ones.
  void (*allow_scripts)(proto::Catalog& catalog, std::size_t bytes) = nullptr;
};

int run_program(int argc, char** argv, std::vector<GameType> games, const OwnCommands& own);

}  // namespace gridstep::cli
