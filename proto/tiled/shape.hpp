#pragma once

#include <vector>

namespace gridstep::tiled {

/// In pixels.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

struct Box {
  Point min;
  Point max;

  Point centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
};

/// The corners of a shape, in order. It has at least one.
using Outline = std::vector<Point>;

Outline rectangle(Point corner, Point size);
/// The one that fills a rectangle from the origin to `size`.
Outline ellipse(Point size);
/// Turned clockwise around the origin, which is then moved to `position`.
Outline placed(Outline outline, double degrees, Point position);

Box bounds_of(const Outline& outline);
bool encloses(const Outline& outline, Point point);

}  // namespace gridstep::tiled
