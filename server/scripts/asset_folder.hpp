#pragma once

#include "server/scripts/script_files.hpp"

namespace gridstep::server {

/// Reads the pictures and sounds under the folder's `assets/`. A script that is not a `game.lua`
/// gets only those that it names. What has not changed since `earlier` is taken from there. Throws.
void read_assets(ScriptFolder& folder, const ScriptFolder* earlier);

}  // namespace gridstep::server
