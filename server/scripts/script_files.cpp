#include "server/scripts/script_files.hpp"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/support/script_paths.hpp"
#include "gridstep/simulation.hpp"
#include "proto/json/fields_json.hpp"
#include "proto/wire/levels.hpp"

namespace gridstep::server {
namespace {

constexpr std::string_view levels_folder = "levels/";
constexpr std::string_view assets_folder = "assets/";

std::string level_text(const GameType& game, const std::string& path, const std::string& text) try {
  const proto::Document level(text);
  return proto::config_text(game, proto::read_config(game, level.root("config")));
} catch (const proto::Invalid& invalid) {
  throw std::runtime_error(path + ": " + invalid.what());
}

std::string level_id_in(const std::string& path) {
  const std::string name = path.substr(path.rfind('/') + 1);
  // A name that isn't UTF-8 would come back from a client as another.
  return proto::parse_json(proto::quoted(name.substr(0, name.rfind('.'))));
}

std::string only_entry_of(const FolderFiles& texts) {
  const auto is_lua = [](const auto& file) { return file.first.ends_with(".lua"); };
  if (texts.contains("game.lua") || std::ranges::count_if(texts, is_lua) != 1) return "game.lua";
  return std::ranges::find_if(texts, is_lua)->first;
}

}  // namespace

bool is_definitions_file(std::string_view text) {
  return text.find("---@meta") <= std::strlen("\xEF\xBB\xBF");
}

ScriptFolder folder_of(const FolderFiles& files, std::string entry) {
  ScriptFolder folder;
  for (const auto& [path, text] : files) {
    if (path.starts_with('.') || path.find("/.") != std::string::npos) continue;
    if (path.ends_with(".lua") ? path == entry || !is_definitions_file(text) : is_data_file(path)) {
      folder.files.texts[path] = text;
    } else if (path.starts_with(levels_folder) && path.rfind('/') < levels_folder.size() &&
               path.ends_with(".json")) {
      folder.levels.emplace_back(path, text);
    } else if (path.starts_with(assets_folder)) {
      folder.assets[path.substr(assets_folder.size())] = {std::make_shared<std::string>(text)};
    }
  }
  std::ranges::sort(folder.levels, proto::is_earlier_name,
                    [](const auto& level) { return std::string_view(level.first); });
  folder.files.entry = entry.empty() ? only_entry_of(folder.files.texts) : std::move(entry);
  if (!folder.files.texts.contains(folder.files.entry))
    throw std::runtime_error("the game's files have no " + folder.files.entry);
  return folder;
}

std::string folder_text(const GameType& game) {
  FolderFiles files = game.script->files.texts;
  for (auto text = game.about.levels.begin(); const std::string& id : proto::level_ids(game.about))
    files[std::string(levels_folder) + id + ".json"] = *text++;
  proto::OrderedJson json{
      {"script", game.script->digest}, {"entry", game.script->files.entry}, {"files", files}};
  if (game.assets) json["assets"] = game.assets->digest;
  return proto::dump(json);
}

GameType compile_folder(const ScriptFolder& folder, const proto::Catalog& catalog) {
  GameType game;
  try {
    game = catalog.compile(folder.files, latest_engine);
  } catch (const std::runtime_error& mistake) {
    throw std::runtime_error(folder.path + (folder.path.empty() ? "" : "/") + mistake.what());
  }
  for (const auto& [path, text] : folder.levels) {
    game.about.levels.push_back(level_text(game, path, text));
    game.about.level_ids.push_back(level_id_in(path));
  }
  return game;
}

std::map<std::string, FolderFiles> builtin_folders(std::span<const EmbeddedFile> sources) {
  constexpr std::string_view games = "core/games/";
  std::map<std::string, FolderFiles> folders;
  for (const EmbeddedFile& file : sources) {
    if (!file.name.starts_with(games)) continue;
    const std::string path(file.name.substr(games.size()));
    const std::size_t slash = path.find('/');
    folders[path.substr(0, slash)][path.substr(slash + 1)] = file.content;
  }
  return folders;
}

}  // namespace gridstep::server
