#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/http/static_files.hpp"

namespace gridstep::server {

/// The routes under `/games/` and `/assets/`: one game's entry, its script, and its pictures and
/// sounds.
class GameFiles {
 public:
  explicit GameFiles(Node& node) : node_(node) {}

  static bool serves(std::string_view path) {
    return path.starts_with("/games/") || path.starts_with("/assets/");
  }
  /// None if there is no such file. It may block, and throws a `Refusal`, or `proto::Invalid` for a
  /// game or script that there isn't.
  std::optional<StaticFile> find(const HttpRequest& request);

 private:
  struct Script {
    const GameType* game = nullptr;
    Message text;
    std::string digest;
  };

  std::optional<StaticFile> entry_of(const std::string& name, const std::string& script) const;
  StaticFile script_of(const GameType& game);
  std::optional<StaticFile> asset_named(const std::string& file);

  Node& node_;
  std::mutex mutex_;
  /// Each is held once, however many are reading it.
  std::map<std::string, Script> scripts_;
  std::map<std::string, std::weak_ptr<const std::string>> stored_assets_;
};

}  // namespace gridstep::server
