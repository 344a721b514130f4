#include "server/scripts/script_folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <regex>

#include "core/support/script_paths.hpp"
#include "proto/wire/levels.hpp"
#include "server/access/small_file.hpp"

namespace gridstep::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* usual_entry = "game.lua";
constexpr std::size_t most_lua_mib = 4;
constexpr std::size_t most_data_mib = 16;

// Editors keep their backups and locks under such names, and tools their settings.
bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.');
}

// Lua and data have a limit each.
void require_room(const ScriptFiles& files, const fs::path& folder, bool is_data,
                  std::size_t bytes) {
  for (const auto& [path, text] : files.texts)
    bytes += is_data_file(path) == is_data ? text.size() : 0;
  const std::size_t most = is_data ? most_data_mib : most_lua_mib;
  if (bytes <= most << 20U) return;
  throw std::runtime_error(fmt::format("the {} files in {} are over the limit of {} MiB",
                                       is_data ? "data" : "Lua", folder.string(), most));
}

void add_lua(ScriptFiles& files, const fs::path& folder, const std::string& name) {
  if (files.texts.contains(name)) return;
  std::string text = read_small_file(folder / name);
  if (name != files.entry && is_definitions_file(text)) return;
  require_room(files, folder, false, text.size());
  files.texts[name] = std::move(text);
}

void add_data(ScriptFiles& files, const fs::path& folder, const std::string& name) {
  if (files.texts.contains(name)) return;
  const std::size_t size = fs::file_size(folder / name);
  require_room(files, folder, true, size);
  std::string& text = files.texts[name] = std::string(size, '\0');
  if (!std::ifstream(folder / name, std::ios::binary).read(text.data(), std::ssize(text)))
    throw std::runtime_error("can't read " + (folder / name).string());
}

void add_all(ScriptFiles& files, const fs::path& folder) {
  for (auto entry = fs::recursive_directory_iterator(
           folder, fs::directory_options::follow_directory_symlink);
       entry != fs::end(entry); ++entry) {
    if (is_hidden(*entry) || entry->path().filename() == "node_modules") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      const std::string name = entry->path().lexically_relative(folder);
      if (name.ends_with(".lua")) add_lua(files, folder, name);
      if (is_data_file(name)) add_data(files, folder, name);
    }
  }
}

// The file, and those that it names by a literal.
void add_named(ScriptFiles& files, const fs::path& folder, const std::string& name) {
  add_lua(files, folder, name);
  const auto added = files.texts.find(name);
  if (added == files.texts.end()) return;
  const auto is_to_add = [&](const std::string& path) {
    return !path.starts_with('/') && !files.texts.contains(path) &&
           fs::is_regular_file(folder / path);
  };
  for (const std::string& module : required_names(added->second)) {
    for (const std::string& path : module_paths(module)) {
      if (is_to_add(path)) add_named(files, folder, path);
    }
  }
  static const std::regex data(R"(["'](data/[^"'\n]{1,200})["'])");
  for (const std::string& path : literals_in(added->second, data)) {
    if (is_data_file(path) && path.find("/.") == std::string::npos && is_to_add(path))
      add_data(files, folder, path);
  }
}

}  // namespace

ScriptFolder read_script_folder(const std::string& path) {
  const bool is_folder = fs::is_directory(path);
  const fs::path entry = is_folder ? fs::path(path) / usual_entry : fs::path(path);
  if (is_folder && !fs::exists(entry)) throw std::runtime_error(path + " has no game.lua");
  if (entry.extension() != ".lua" && fs::exists(entry)) {
    throw std::runtime_error(path + " is no script: give a .lua file, or a folder with game.lua");
  }
  const fs::path folder = entry.parent_path();
  ScriptFolder script{.path = folder == "." ? "" : folder, .files = {.entry = entry.filename()}};
  add_named(script.files, folder, script.files.entry);
  if (script.files.entry != usual_entry) return script;

  add_all(script.files, folder.empty() ? "." : folder);
  if (!fs::is_directory(folder / "levels")) return script;
  for (const std::string& level : json_files_in(folder / "levels"))
    script.levels.emplace_back(level, read_small_file(level));
  return script;
}

bool lies_within(const fs::path& file, const fs::path& folder) {
  const fs::path way = fs::canonical(file).lexically_relative(fs::canonical(folder));
  return !way.empty() && *way.begin() != "..";
}

std::vector<std::string> json_files_in(const std::string& folder) {
  std::vector<std::string> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (::strcasecmp(entry.path().extension().c_str(), ".json") == 0 && !is_hidden(entry))
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths, proto::is_earlier_name);
  return paths;
}

}  // namespace gridstep::server
