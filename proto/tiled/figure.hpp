#pragma once

#include "proto/tiled/node.hpp"
#include "proto/tiled/shape.hpp"

namespace gridstep::tiled {

/// The geometry of an object, on a map or in a tile's collision editor.
struct Figure {
  Point size;
  double rotation = 0;
  bool round = false;
  /// A polyline has no inside.
  bool closed = true;
  Outline corners;

  /// Takes what the object states, and keeps the rest.
  void overlay(Node object);
  /// From the object's position, before its rotation.
  Outline outline() const;
};

Point position_of(Node node);

}  // namespace gridstep::tiled
