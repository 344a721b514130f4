#pragma once

#include <optional>
#include <string_view>

#include "dungeon/legend.hpp"

namespace gridstep::tiled {

/// What a tile or an object stands for, by its class or else its name.
std::optional<dungeon::Tile> meaning_of(std::string_view type, std::string_view name = {});

/// True for a layer's name such as `Walls`, false for `No collision`, and empty for `Trees`.
std::optional<bool> named_like_walls(std::string_view layer);
bool named_like_water(std::string_view layer);
bool named_like_floor(std::string_view layer);
/// The same for a tile or an object, of whose class or name the last word counts.
std::optional<bool> called_solid(std::string_view label);

/// True for a property such as `solid`, false for `walkable`, and empty for one that is neither.
std::optional<bool> property_means_solid(std::string_view property);
/// What a property's text, such as `Yes`, means as a flag.
std::optional<bool> flag_in(std::string_view text);

}  // namespace gridstep::tiled
