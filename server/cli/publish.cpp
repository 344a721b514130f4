#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "server/cli/atomic_file.hpp"
#include "server/cli/commands.hpp"
#include "server/http/page.hpp"
#include "server/scripts/script_files.hpp"

namespace gridstep::cli {
namespace {

void write_site_file(const std::filesystem::path& file, std::string_view content) {
  std::filesystem::create_directories(file.parent_path());
  write_atomically(file, [&](std::ostream& out) { out << content; });
}

}  // namespace

Exit publish(const PublishOptions& options, const proto::Catalog& catalog) {
  namespace fs = std::filesystem;
  const GameType& game = catalog.latest(options.game);
  if (!game.about.on_device) {
    throw std::runtime_error(
        fmt::format("a site gives the rules of {} to all who open it; if you want that, set "
                    "on_device = true in the game",
                    options.game));
  }
  if (server::engine_files().empty()) {
    throw std::runtime_error(
        "this program was built without the engine: run ./dev wasm, and build it again");
  }
  const fs::path folder = fs::absolute(options.out);
  if (fs::exists(folder / "index.html") && !fs::exists(folder / "site.js")) {
    throw std::runtime_error(options.out + " holds another site; choose a new folder");
  }

  // This comes first, so that a run which is cut short can be repeated.
  write_site_file(folder / "site.js", server::site_script({&game}, server::SiteKind::published));
  for (const server::EmbeddedFile& file : server::site_files())
    write_site_file(folder / file.name, file.content);
  if (game.script) {
    write_site_file(folder / "game.json", server::folder_text(game));
  } else {
    fs::remove(folder / "game.json");
  }
  if (game.assets) {
    for (const auto& [file, content] : game.assets->files)
      write_site_file(folder / "assets" / file, *content);
  }
  std::cout << fmt::format(
      "Wrote {}. Put it on any static host, or try it with: gridstep serve --www {}\n",
      folder.string(), options.out);
  return Exit::fine;
}

}  // namespace gridstep::cli
