#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <regex>

#include "proto/json/json.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/project_files.hpp"
#include "server/scripts/script_files.hpp"

namespace gridstep::cli {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;

// The skeletons are working projects of this name.
constexpr std::string_view placeholder = "mygame";

// The name is also that of a target, and of a file in the build folder.
constexpr std::array taken_by_cmake{
    "all",        "clean", "depend",     "edit_cache",    "help",     "install", "package",
    "preinstall", "test",  "CMakeFiles", "rebuild_cache", "Makefile", "Testing", "pugixml"};

bool is_letter_or_digit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

void check_name(const std::string& name, bool is_built) {
  const auto allowed = [](char c) { return is_letter_or_digit(c) || c == '_' || c == '-'; };
  if (name.empty() || name.size() > Name::max_length || !is_letter_or_digit(name.front()) ||
      !std::ranges::all_of(name, allowed)) {
    throw std::invalid_argument(
        fmt::format("{} can't name a game: use up to {} of a-z, A-Z, 0-9, _ and -, with a letter "
                    "or digit first",
                    proto::excerpt(name), Name::max_length));
  }
  if (!is_built) return;
  if (std::ranges::find(taken_by_cmake, name) != taken_by_cmake.end() || name == "gridstep" ||
      name.starts_with("gridstep_")) {
    throw std::invalid_argument(
        fmt::format("the build uses the name {0} itself; choose another, such as my_{0}", name));
  }
}

std::string replaced(std::string text, std::string_view old, const std::string& by) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + by.size())) {
    text.replace(at, old.size(), by);
  }
  return text;
}

Files lua_project() {
  Files files = server::project_files_in("server/cli/lua_skeleton");
  for (const auto& [path, text] : server::project_files_in("core/lua/types"))
    files["types/" + path] = text;
  return files;
}

// The skeleton's tools and types, around another game.
Files copy_of(const std::string& game) {
  std::vector<std::string> known;
  for (const auto& [name, files] : server::builtin_folders(server::project_files()))
    known.push_back(name);
  if (std::ranges::find(known, game) == known.end()) {
    throw std::invalid_argument(
        fmt::format("--from must be a built-in game in Lua: {}", fmt::join(known, ", ")));
  }
  Files files = lua_project();
  std::erase_if(files, [](const auto& file) { return file.first.starts_with("replays/"); });
  for (const auto& [path, text] : server::project_files_in("core/games/" + game))
    files[path] = text;
  for (const auto& [path, text] : server::project_files_in("replays/" + game)) {
    files["replays/" + path] = replaced(text, fmt::format(R"("game":"{}")", game),
                                        fmt::format(R"("game":"{}")", placeholder));
  }
  const std::regex naming(R"re(\n  (name|title) = "[^"]*",)re");
  files["game.lua"] =
      std::regex_replace(files["game.lua"], naming, fmt::format("\n  $1 = \"{}\",", placeholder));
  return files;
}

void write(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream out(path, std::ios::binary);
  if (!(out << text).flush()) throw std::runtime_error("can't write " + path.string());
  if (!text.starts_with("#!")) return;
  fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

}  // namespace

Exit new_project(const NewOptions& options, const proto::Catalog& /*catalog*/) {
  if (options.folder.empty()) check_name("", false);
  fs::path folder = fs::absolute(options.folder).lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  const std::string name = folder.filename().string();
  const bool is_lua = options.lua || !options.from.empty();
  check_name(name, !is_lua);

  // A fresh clone of an empty repository is as good as an empty folder.
  const auto is_git = [](const fs::directory_entry& entry) {
    return entry.path().filename() == ".git";
  };
  if (fs::exists(folder) &&
      !(fs::is_directory(folder) && std::ranges::all_of(fs::directory_iterator(folder), is_git))) {
    throw std::runtime_error(options.folder + " exists and is not an empty folder");
  }

  const Files files = !options.from.empty() ? copy_of(options.from)
                      : is_lua              ? lua_project()
                                            : server::project_files_in("server/cli/skeleton");
  for (const auto& [path, text] : files) write(folder / path, replaced(text, placeholder, name));
  if (is_lua) {
    std::cout << fmt::format(
        "Wrote {}. The rules are in game.lua. In that folder:\n\n"
        "  gridstep serve --script . --watch\n"
        "  .ci/run\n",
        folder.string());
    return Exit::fine;
  }
  std::cout << fmt::format(
      "Wrote {}. The rules are in src/game.cpp. In that folder:\n\n"
      "  cmake -S . -B build && cmake --build build\n"
      "  ctest --test-dir build\n"
      "  build/{} serve\n\n"
      "If Gridstep is not installed, its README.md shows how to fetch it with git.\n",
      folder.string(), name);
  return Exit::fine;
}

}  // namespace gridstep::cli
