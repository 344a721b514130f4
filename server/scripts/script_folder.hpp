#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/scripts/script_files.hpp"

// Reading a game from the disk.
namespace gridstep::server {

/// For a folder with `game.lua`, or that file: all its Lua files, and those under `data/`. For any
/// other file: that one, and those beside it that it names. Throws.
ScriptFolder read_script_folder(const std::string& path);

/// Both must exist. Links are followed.
bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder);

/// The `*.json` files of a folder, with numbers in their names counted as numbers: 9 before 10.
std::vector<std::string> json_files_in(const std::string& folder);

}  // namespace gridstep::server
