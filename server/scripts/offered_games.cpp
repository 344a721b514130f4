#include "server/scripts/offered_games.hpp"

#include <nlohmann/json.hpp>

#include "proto/json/fields_json.hpp"
#include "proto/wire/levels.hpp"
#include "server/access/tokens.hpp"

namespace gridstep::server {
namespace {

std::string level_digest(const GameType& game, const std::string& id, std::any config) {
  return hash_token(
      proto::dump({game.about.name.view(), id, proto::config_text(game, std::move(config))}));
}

}  // namespace

std::vector<Write> writes_to_keep(const GameType& game) {
  std::vector<Write> writes;
  if (const auto& script = game.script) {
    writes.emplace_back(KeepScript{script->digest, proto::dump({{"entry", script->files.entry},
                                                                {"files", script->files.texts}})});
  }
  if (game.assets) {
    for (const auto& [file, content] : game.assets->files)
      writes.emplace_back(KeepAsset{file, content});
  }
  if (!game.about.on_device || game.about.levels.empty()) return writes;
  KeepLevels levels;
  for (auto text = game.about.levels.begin();
       const std::string& id : proto::level_ids(game.about)) {
    const proto::Document level(*text++);
    levels.digests.push_back(
        level_digest(game, id, proto::read_config(game, level.root("config"))));
  }
  writes.emplace_back(std::move(levels));
  return writes;
}

bool is_as_offered(Store& store, const Header& header) {
  bool is_known = false;
  if (header.level.empty()) return is_known;
  store.tables()->query("SELECT 1 FROM offered_levels WHERE digest = $1",
                        {level_digest(*header.game, header.level, header.config)},
                        [&](const Tables::Row& /*row*/) { is_known = true; });
  return is_known;
}

bool is_digest(std::string_view text) {
  constexpr std::size_t digits = 32;
  return text.size() == digits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace gridstep::server
