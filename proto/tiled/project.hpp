#pragma once

#include <map>
#include <string>
#include <vector>

#include "proto/tiled/documents.hpp"

namespace gridstep::tiled {

/// The classes of a Tiled project. Their defaults are saved there, and in no map or tileset.
class Project {
 public:
  /// Reads a `.tiled-project`, or a file of object types as Tiled had them before 1.9.
  Project(const std::filesystem::path& file, Documents& documents);

  bool has_class(std::string_view name) const;
  /// The members of the class, if it may be used as a `tile`, `object`, `layer`, `tileset` or
  /// `property`. Otherwise absent.
  Node members(std::string_view name, std::string_view use) const;

 private:
  void add_object_types(Node types);

  /// By name and use. An empty use stands for any.
  std::map<std::pair<std::string_view, std::string_view>, Node> members_;
};

/// The projects that hold the map, from the nearest folder at or above it that has any.
std::vector<std::filesystem::path> projects_of(const std::filesystem::path& map);

}  // namespace gridstep::tiled
