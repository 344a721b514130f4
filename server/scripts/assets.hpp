#pragma once

#include <string_view>

#include "server/scripts/script_files.hpp"

// A game's pictures and sounds.
namespace gridstep::server {

/// By its extension. No kind that a browser could run as a page is one.
bool is_asset_name(std::string_view name);

/// Gives the game those of its folder. Throws, naming one that is broken, or that its look names
/// and the folder lacks.
void add_assets(GameType& game, const ScriptFolder& folder);

}  // namespace gridstep::server
