#include "server/scripts/script_loader.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "proto/json/json.hpp"
#include "server/access/tokens.hpp"
#include "server/scripts/asset_folder.hpp"
#include "server/scripts/assets.hpp"

namespace gridstep::server {

ScriptLoader::ScriptLoader(proto::Catalog& catalog, std::vector<std::string> paths)
    : catalog_(catalog), paths_(std::move(paths)), folders_(read({})) {
  offer([](const GameType&) {});
}

void ScriptLoader::reload(const Keep& keep) {
  std::string mistake;
  try {
    // After a failed read there is nothing to compare with, so the mistake can't outlast its cause.
    const std::vector<ScriptFolder> before = std::exchange(folders_, {});
    folders_ = read(before);
    if (folders_ == before) return;
    offer(keep);
    spdlog::info("the scripts have been loaded again");
  } catch (const std::exception& error) {
    mistake = error.what();
  }
  const std::lock_guard lock(mutex_);
  if (std::exchange(mistake_, mistake) == mistake || mistake.empty()) return;
  spdlog::error("the scripts stay as they were: {}", proto::quoted(mistake));
}

std::string ScriptLoader::status() const {
  proto::OrderedJson json{{"scripts", proto::OrderedJson::object()}};
  for (const GameType* game : catalog_.offered()) {
    if (!game->script) continue;
    json["scripts"][game->about.name.str()] = game->script->digest;
    json["entries"][game->about.name.str()] = hash_token(proto::describe_game(*game));
  }
  const std::lock_guard lock(mutex_);
  if (!mistake_.empty()) json["mistake"] = mistake_;
  return proto::dump(json);
}

std::vector<ScriptFolder> ScriptLoader::read(const std::vector<ScriptFolder>& earlier) const {
  std::vector<ScriptFolder> folders;
  for (const std::string& path : paths_) {
    const ScriptFolder* const known = earlier.empty() ? nullptr : &earlier.at(folders.size());
    read_assets(folders.emplace_back(read_script_folder(path)), known);
  }
  return folders;
}

void ScriptLoader::offer(const Keep& keep) {
  std::vector<GameType> games;
  for (const ScriptFolder& folder : folders_)
    add_assets(games.emplace_back(compile_folder(folder, catalog_)), folder);
  for (const GameType& game : games) keep(game);
  catalog_.offer_scripts(std::move(games));
}

}  // namespace gridstep::server
