#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "proto/wire/catalog.hpp"
#include "server/ports/embedded_file.hpp"

// A game's folder, wherever its files have come from.
namespace gridstep::server {

/// Contents by their paths in the folder.
using FolderFiles = std::map<std::string, std::string>;

struct AssetFile {
  std::shared_ptr<const std::string> content;
  /// It is read again only when this has changed.
  std::string stamp;

  bool operator==(const AssetFile&) const = default;
};

/// What `--script PATH` stands for.
struct ScriptFolder {
  /// What the paths of its files are counted from, as the user wrote it.
  std::string path;
  ScriptFiles files;
  /// The paths and texts of `levels/*.json`, in their order.
  std::vector<std::pair<std::string, std::string>> levels;
  /// By their paths within `assets/`.
  std::map<std::string, AssetFile> assets;

  bool operator==(const ScriptFolder&) const = default;
};

/// Those for the language server are no part of the rules.
bool is_definitions_file(std::string_view text);

/// It leaves out what is no part of a game. With no `entry`, that is `game.lua` or the only Lua
/// file. Throws.
ScriptFolder folder_of(const FolderFiles& files, std::string entry = "");
/// What `folder_of` takes to make that script again, with the game's levels, as JSON: its `script`,
/// `entry` and `files`, and the digest of its `assets`.
std::string folder_text(const GameType& game);

/// Throws, naming the file and line of a mistake in the script or in one of its levels. The assets
/// are left to `add_assets`.
GameType compile_folder(const ScriptFolder& folder, const proto::Catalog& catalog);

/// The built-in games that are scripts, by name. `sources` are named by their paths in Gridstep's.
std::map<std::string, FolderFiles> builtin_folders(std::span<const EmbeddedFile> sources);

}  // namespace gridstep::server
