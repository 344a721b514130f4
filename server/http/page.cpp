#include "server/http/page.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/access/tokens.hpp"
#include "server/scripts/script_files.hpp"

namespace gridstep::server {
namespace {

// The browser then refuses whatever would come from, or go to, anywhere else.
constexpr const char* own_origin_only =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'";

// A service worker sees only what lies beside it or below.
std::string_view route_of(std::string_view name) {
  if (name == "web/index.html") return "index.html";
  if (name == "web/support.html") return "admin/index.html";
  return name == "web/service_worker.js" ? "service-worker.js" : name;
}

std::optional<EmbeddedFile> embedded_at(std::string_view route) {
  for (const std::span<const EmbeddedFile> files : {page_files(), engine_files()}) {
    for (const EmbeddedFile& file : files) {
      if (route_of(file.name) == route) return file;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<EmbeddedFile> site_files() {
  std::vector<EmbeddedFile> site;
  for (const std::span<const EmbeddedFile> files : {page_files(), engine_files()}) {
    for (const EmbeddedFile& file : files) {
      if (file.name.starts_with("web/support.") || file.name.ends_with(".gz")) continue;
      site.push_back({route_of(file.name), file.content, file.digest});
    }
  }
  return site;
}

std::string site_script(const std::vector<const GameType*>& games, SiteKind kind) {
  const bool is_published = kind == SiteKind::published;
  std::vector<std::string> files{"site.js"};
  std::string digests;
  for (const EmbeddedFile& file : site_files()) {
    files.emplace_back(file.name);
    digests += file.digest;
  }
  proto::OrderedJson site{{"hasEngine", !engine_files().empty()},
                          {"isWatched", kind == SiteKind::watched}};
  for (const GameType* game : games) {
    if (is_published) site["game"] = game->about.name.view();
    if (is_published && game->script) {
      site["script"] = files.emplace_back("game.json");
      digests += folder_text(*game);
    }
    if (!game->about.on_device || !game->assets) continue;
    for (const auto& [file, content] : game->assets->files) files.push_back("assets/" + file);
    digests += game->assets->digest;
  }
  site["version"] = hash_token(digests);
  site["files"] = files;
  return "self.gridstepSite = " + proto::dump(site) + ";\n";
}

std::optional<StaticFile> page_file(const HttpRequest& request, const Services& services) {
  if (!request.path.starts_with('/')) return std::nullopt;
  const std::string route =
      request.path.substr(1) + (request.path.ends_with('/') ? "index.html" : "");
  if (route == "site.js") {
    const Message text = share(site_script(
        services.catalog.offered(), services.watched ? SiteKind::watched : SiteKind::served));
    return StaticFile::in_memory(route, *text, hash_token(*text), text);
  }
  const bool takes_gzip =
      request.header("Accept-Encoding").value_or("").find("gzip") != std::string::npos;
  const std::optional<EmbeddedFile> packed = takes_gzip ? embedded_at(route + ".gz") : std::nullopt;
  const std::optional<EmbeddedFile> found = packed ? packed : embedded_at(route);
  if (!found || route.ends_with(".gz")) return std::nullopt;

  StaticFile file = StaticFile::in_memory(route, found->content, std::string(found->digest));
  file.headers.emplace_back("Content-Security-Policy", own_origin_only);
  if (packed)
    file.headers.insert(file.headers.end(),
                        {{"Content-Encoding", "gzip"}, {"Vary", "Accept-Encoding"}});
  return file;
}

}  // namespace gridstep::server
