#include "server/embed/device_games.hpp"

#include <cstdio>
#include <utility>

#include "core/lua/compile.hpp"
#include "gridstep/games.hpp"
#include "proto/json/json.hpp"
#include "proto/wire/refusal.hpp"
#include "server/scripts/script_files.hpp"

namespace gridstep::server {
namespace {

void print_line(std::string_view line) {
  std::ignore = std::fputs((std::string(line) + '\n').c_str(), stderr);
}

}  // namespace

// With no clock, only instructions limit a tick. So a slow phone plays the same game as a fast one.
DeviceGames::DeviceGames() : catalog_(builtin_games()) {
  catalog_.compile = [](ScriptFiles files, int engine) {
    return lua::compile(std::move(files), {.print = print_line}, engine);
  };
  for (const auto& [name, files] : builtin_folders(builtin_script_files()))
    offer(compile_folder(folder_of(files), catalog_));
}

const GameType& DeviceGames::add(std::string_view script, bool is_offered) try {
  const proto::Document document(script);
  const proto::Field given = document.root();
  FolderFiles files;
  for (const std::string& path : given["files"].keys()) files[path] = given["files"][path].text();
  const ScriptFolder folder = folder_of(files, given["entry"].given() ? given["entry"].text() : "");
  GameType game = compile_folder(folder, catalog_);
  if (given["assets"].given())
    game.assets = std::make_shared<const Assets>(Assets{given["assets"].text()});
  if (is_offered) return offer(std::move(game));
  if (!catalog_.with_script(game.script->digest)) catalog_.remember(folder.files);
  return *catalog_.with_script(game.script->digest);
} catch (const std::runtime_error& mistake) {
  throw proto::Refusal(proto::ErrorCode::bad_config, mistake.what());
}

const GameType& DeviceGames::offer(GameType game) {
  const Name name = game.about.name;
  std::vector<GameType> offered = offered_;
  std::erase_if(offered, [&](const GameType& other) { return other.about.name == name; });
  offered.push_back(std::move(game));
  catalog_.offer_scripts(offered);
  offered_ = std::move(offered);
  return catalog_.latest(name.view());
}

}  // namespace gridstep::server
