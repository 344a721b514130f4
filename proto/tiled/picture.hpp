#pragma once

#include "proto/tiled/tilesets.hpp"

namespace gridstep::tiled {

/// Where Tiled draws a tile: scaled, flipped, and moved by its tileset's offset.
class Picture {
 public:
  /// On a tile layer, in the cell at the origin. One that is larger than a cell grows up and right.
  static Picture in_cell(const TileUse& use, Point cell_size);
  /// As an object at the origin. Old versions don't save its size, which is then zero.
  static Picture as_object(const TileUse& use, Point size, Point cell_size);

  Outline outline() const;
  /// Those from the collision editor.
  std::vector<Outline> shapes() const;

 private:
  Picture(const TileUse& use, Point natural_size, Box box);

  Outline drawn(Outline outline) const;

  TileUse use_;
  Point natural_size_;
  Point size_;
  Point centre_;
};

}  // namespace gridstep::tiled
