#pragma once

#include <mutex>

#include "proto/wire/catalog.hpp"
#include "server/scripts/script_folder.hpp"

namespace gridstep::server {

/// Offers the scripts that `--script` names, as their files are.
class ScriptLoader {
 public:
  using Keep = std::function<void(const GameType&)>;

  /// Throws if one can't be loaded.
  ScriptLoader(proto::Catalog& catalog, std::vector<std::string> paths);

  const std::vector<std::string>& paths() const { return paths_; }
  /// Loads them all again, if a file has changed. Each goes to `keep` before it is offered. If one
  /// has a mistake, that is logged, and all stay as they were. Call it from one thread.
  void reload(const Keep& keep);
  /// The body of `GET /watch`: the digests of each game's script and of its entry in `/games`, and
  /// the mistake in the files if there is one.
  std::string status() const;

 private:
  std::vector<ScriptFolder> read(const std::vector<ScriptFolder>& earlier) const;
  void offer(const Keep& keep);

  proto::Catalog& catalog_;
  std::vector<std::string> paths_;
  std::vector<ScriptFolder> folders_;
  mutable std::mutex mutex_;
  std::string mistake_;
};

}  // namespace gridstep::server
