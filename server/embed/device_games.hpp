#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "proto/wire/catalog.hpp"
#include "server/ports/embedded_file.hpp"

namespace gridstep::server {

/// The scripts of the built-in games. The build writes this.
std::span<const EmbeddedFile> builtin_script_files();

/// The games that a device has: the built-in ones, and the scripts that it has been given.
class DeviceGames {
 public:
  DeviceGames();

  const proto::Catalog& catalog() const { return catalog_; }
  /// As `gridstep_add_game`. Throws a `Refusal`.
  const GameType& add(std::string_view script, bool is_offered);

 private:
  const GameType& offer(GameType game);

  proto::Catalog catalog_;
  std::vector<GameType> offered_;
};

}  // namespace gridstep::server
