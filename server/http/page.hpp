#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "server/http/static_files.hpp"
#include "server/ports/embedded_file.hpp"

// The web client, which is built into the program.
namespace gridstep::server {

/// The build writes these two. Each file is named by its route. A program that was built without
/// the engine has no files of that.
std::span<const EmbeddedFile> page_files();
std::span<const EmbeddedFile> engine_files();

/// All that the page loads, by its path beside `index.html`.
std::vector<EmbeddedFile> site_files();
/// A published site has one game, and no server.
enum class SiteKind { served, watched, published };
/// `site.js`, which tells the page what it has, and its service worker what to keep.
std::string site_script(const std::vector<const GameType*>& games, SiteKind kind);

/// None if the path is no part of the page.
std::optional<StaticFile> page_file(const HttpRequest& request, const Services& services);

}  // namespace gridstep::server
