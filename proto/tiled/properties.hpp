#pragma once

#include <set>

#include "proto/tiled/map.hpp"
#include "proto/tiled/project.hpp"

namespace gridstep::tiled {

/// Reads what custom properties, and the defaults of classes, say about being solid.
class Properties {
 public:
  /// The map's project is looked for unless `project` names it.
  void open_project(const std::filesystem::path& map, const std::filesystem::path& project,
                    Documents& documents);

  /// What a list of `properties` says.
  std::optional<Solidity> read(Node properties) { return read(properties, 0); }
  /// What a class says, where it is used as a `tile`, `object`, `layer` or `tileset`.
  std::optional<Solidity> of_class(const std::string& name, std::string_view use);
  /// What a layer's or a tileset's own properties say, or else its class.
  std::optional<Solidity> resolve(Node owner, std::string_view use);

  /// For a terrain, whose properties Tiled doesn't pass on to its tiles.
  void pass_over(Node terrain);
  /// About all that may have been meant to make walls, and couldn't be read.
  std::vector<std::string> warnings() const;

 private:
  bool knows(std::string_view name) const { return project_ && project_->has_class(name); }
  std::optional<Solidity> read(Node properties, int depth);
  std::optional<Solidity> read_one(std::string_view name, Node value, Node item, int depth);
  std::optional<Solidity> defaults(std::string_view name, std::string_view use, int depth);

  std::optional<Project> project_;
  std::string why_no_project_ = "found no project for the map";
  /// By the members of a class.
  std::map<Node, std::optional<Solidity>> defaults_;
  std::set<std::string> unknown_classes_;
  std::set<std::string> unreadable_;
  std::set<std::string> terrains_;
};

/// The class of a tile or an object.
std::string read_type(Node node);
/// A name or a class, cut to a length that is cheap to copy to every use of a template.
std::string read_label(Node label);

}  // namespace gridstep::tiled
