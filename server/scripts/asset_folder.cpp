#include "server/scripts/asset_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "proto/json/json.hpp"
#include "server/scripts/assets.hpp"
#include "server/scripts/script_folder.hpp"

namespace gridstep::server {
namespace {

// All of them go into one commit.
constexpr std::size_t most_asset_mib = 16;
constexpr std::size_t most_assets = 1000;

bool is_wanted_by(const ScriptFiles& files, const std::string& name) {
  const auto names_it = [&](const auto& file) {
    return file.second.find(name) != std::string::npos;
  };
  return is_asset_name(name) &&
         (files.entry == "game.lua" || std::ranges::any_of(files.texts, names_it));
}

std::shared_ptr<const std::string> read_asset(const std::filesystem::directory_entry& file) {
  const auto content = std::make_shared<std::string>(file.file_size(), '\0');
  if (!std::ifstream(file.path(), std::ios::binary).read(content->data(), std::ssize(*content)))
    throw std::runtime_error("can't read " + proto::excerpt(file.path().native()));
  return content;
}

}  // namespace

void read_assets(ScriptFolder& folder, const ScriptFolder* earlier) {
  namespace fs = std::filesystem;
  const fs::path root = fs::path(folder.path) / "assets";
  if (!fs::is_directory(root)) return;
  std::size_t bytes = 0;
  for (auto entry = fs::recursive_directory_iterator(root); entry != fs::end(entry); ++entry) {
    const std::string name = entry->path().lexically_relative(root);
    const bool is_hidden = entry->path().filename().native().starts_with('.');
    if (is_hidden) entry.disable_recursion_pending();
    if (is_hidden || !is_wanted_by(folder.files, name) || !entry->is_regular_file()) continue;

    // Whoever can see the game gets its assets.
    if (!lies_within(*entry, root)) {
      throw std::runtime_error(proto::excerpt(entry->path().native()) +
                               " is a link to a file outside assets/; copy the file instead");
    }
    bytes += entry->file_size();
    if (bytes > most_asset_mib << 20U || folder.assets.size() == most_assets) {
      throw std::runtime_error(
          fmt::format("with {}, the assets are over the limit of {} MiB or {} files",
                      proto::excerpt(entry->path().native()), most_asset_mib, most_assets));
    }
    const std::string stamp = fmt::format("{} {}", entry->file_size(),
                                          entry->last_write_time().time_since_epoch().count());
    const bool is_known =
        earlier && earlier->assets.contains(name) && earlier->assets.at(name).stamp == stamp;
    folder.assets[name] = {is_known ? earlier->assets.at(name).content : read_asset(*entry), stamp};
  }
}

}  // namespace gridstep::server
