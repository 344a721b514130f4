#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "proto/tiled/error.hpp"

namespace gridstep::tiled {

struct Imported {
  /// A `map` that the dungeon accepts.
  std::vector<std::string> rows;
  std::vector<std::string> warnings;
  /// Which layers made walls, and why.
  std::vector<std::string> notes;
};

/// Turns a Tiled map into a dungeon's. If `solid_layers` names any, they alone make walls. With no
/// `project`, the map's is looked for. Throws a `MapError` that starts with the file's name.
Imported import_dungeon(const std::filesystem::path& file,
                        const std::vector<std::string>& solid_layers = {},
                        const std::filesystem::path& project = {});

}  // namespace gridstep::tiled
