#include "server/scripts/stored_scripts.hpp"

#include <nlohmann/json.hpp>

#include "proto/json/json.hpp"

namespace gridstep::server {

std::optional<ScriptFiles> stored_script(Store& store, const std::string& digest) {
  std::optional<ScriptFiles> files;
  Tables* const tables = is_plain_name(digest) ? store.tables() : nullptr;
  if (!tables) return files;
  tables->query("SELECT files FROM scripts WHERE digest = $1", {digest},
                [&](const Tables::Row& row) {
                  const proto::Json json = proto::parse_json(row.text(0));
                  files = {json.at("entry"), json.at("files")};
                });
  return files;
}

void recall_script(Store& store, const proto::Catalog& catalog, const std::string& digest) {
  if (digest.empty() || catalog.with_script(digest)) return;
  if (std::optional<ScriptFiles> files = stored_script(store, digest))
    catalog.remember(*std::move(files));
}

}  // namespace gridstep::server
