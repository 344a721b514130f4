// Any file is refused with a `MapError`, or gives a map that the dungeon accepts.
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "dungeon/dungeon.hpp"
#include "fuzz/target.hpp"
#include "gridstep/simulation.hpp"
#include "proto/tiled/import.hpp"

void gridstep::test::fuzz(std::string_view text) {
  const std::string extension = text.starts_with('<') ? ".tmx" : ".tmj";
  const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                     ("gridstep-" + std::to_string(::getpid()) + extension);
  std::ofstream(file, std::ios::binary) << text;
  try {
    dungeon::Config config;
    config.map = tiled::import_dungeon(file).rows;
    const Simulation accepted({.game = &catalog().latest("dungeon"), .config = config});
  } catch (const tiled::MapError&) {
    return;
  }
}
