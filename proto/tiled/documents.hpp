#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "proto/tiled/node.hpp"

namespace gridstep::tiled {

/// Throws once a map's layers are too many, or too deep in groups.
class LayerCount {
 public:
  void add(int depth);

 private:
  int count_ = 0;
};

/// Throws once a property is too deep among the members of others.
void check_property_depth(int depth);

/// A map's files, each read once. XML is given in the shape of Tiled's JSON, so that one reader
/// serves both.
class Documents {
 public:
  /// The root of a file that must hold a `map`, a `tileset`, a `template` or a `project`.
  Node open(const std::filesystem::path& file, std::string_view kind);

 private:
  std::string read(const std::filesystem::path& file);

  std::map<std::filesystem::path, std::shared_ptr<const nlohmann::json>> open_;
  std::uintmax_t bytes_read_ = 0;
  std::ptrdiff_t brackets_read_ = 0;
};

/// `line 3`, for the byte at `offset`.
std::string name_line(std::string_view text, std::size_t offset);

}  // namespace gridstep::tiled
