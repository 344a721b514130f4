#pragma once

#include <optional>
#include <string_view>

#include "dungeon/legend.hpp"

namespace gridstep::tiled {

/// What a tile or an object stands for, by its class or else its name.
std::optional<dungeon::Tile> meaning_of(std::string_view type, std::string_view name = {});

bool named_like_walls(std::string_view layer);
bool named_like_water(std::string_view layer);

}  // namespace gridstep::tiled
