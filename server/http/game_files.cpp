#include "server/http/game_files.hpp"

#include <vector>

#include "server/access/tokens.hpp"
#include "server/http/query.hpp"
#include "server/scripts/script_files.hpp"
#include "server/scripts/stored_scripts.hpp"

namespace gridstep::server {

std::optional<StaticFile> GameFiles::find(const HttpRequest& request) {
  const std::vector<std::string> segments = segments_of(request.path.substr(1));
  const std::string name = decode_segment(segments.at(1));
  if (segments[0] == "assets") return segments.size() == 2 ? asset_named(name) : std::nullopt;
  if (segments.size() == 2) return entry_of(name, Query(request.query, {"script"}).text("script"));
  if (segments.size() != 3 || segments[2] != "script") return std::nullopt;

  const GameType& game = node_.services().catalog.latest(name);
  if (!game.about.on_device) {
    throw proto::Refusal(proto::ErrorCode::not_allowed,
                         name + " doesn't have on_device, so its rules are not public");
  }
  if (!game.script) throw proto::Invalid(name + " is written in C++, so it has no script");
  return script_of(game);
}

std::optional<StaticFile> GameFiles::entry_of(const std::string& name,
                                              const std::string& script) const {
  const proto::Catalog& catalog = node_.services().catalog;
  recall_script(node_.services().store, catalog, script);
  const GameType* const game = script.empty() ? &catalog.latest(name) : catalog.with_script(script);
  if (!game || game->about.name.view() != name)
    throw proto::Invalid("the store doesn't have that script of " + proto::excerpt(name));
  const Message text = share(proto::describe_game(*game));
  return StaticFile::in_memory(".json", *text, hash_token(*text), text);
}

StaticFile GameFiles::script_of(const GameType& game) {
  const std::lock_guard lock(mutex_);
  Script& script = scripts_[game.about.name.str()];
  if (script.game != &game) {
    const Message text = share(folder_text(game));
    script = {&game, text, hash_token(*text)};
  }
  return StaticFile::in_memory(".json", *script.text, script.digest, script.text);
}

std::optional<StaticFile> GameFiles::asset_named(const std::string& file) {
  Message content;
  for (const GameType* game : node_.services().catalog.offered()) {
    if (game->assets && game->assets->files.contains(file)) content = game->assets->files.at(file);
  }
  if (!content && is_plain_name(file)) {
    const std::lock_guard lock(mutex_);
    std::erase_if(stored_assets_, [](const auto& named) { return named.second.expired(); });
    content = stored_assets_[file].lock();
    if (!content) {
      node_.services().store.tables()->query(
          "SELECT content FROM assets WHERE file = $1", {file},
          [&](const Tables::Row& row) { stored_assets_[file] = content = share(row.text(0)); });
    }
  }
  if (!content) return std::nullopt;
  StaticFile asset = StaticFile::in_memory(file, *content, file, content);
  asset.headers = {{"Cache-Control", "public, max-age=31536000, immutable"},
                   {"Content-Security-Policy", "default-src 'none'; sandbox"}};
  return asset;
}

}  // namespace gridstep::server
