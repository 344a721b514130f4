#include "proto/tiled/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridstep::tiled {

Outline rectangle(Point corner, Point size) {
  return {corner, corner + Point{size.x, 0}, corner + size, corner + Point{0, size.y}};
}

Outline ellipse(Point size) {
  constexpr int corners = 32;
  Outline outline;
  for (int n = 0; n < corners; ++n) {
    const double angle = 2 * std::numbers::pi * n / corners;
    outline.push_back({size.x * (1 + std::cos(angle)) / 2, size.y * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

Outline placed(Outline outline, double degrees, Point position) {
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  for (Point& point : outline) {
    point = position + Point{point.x * cos - point.y * sin, point.x * sin + point.y * cos};
  }
  return outline;
}

Box bounds_of(const Outline& outline) {
  const auto [left, right] = std::ranges::minmax(outline, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(outline, {}, &Point::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

// A ray from a point inside crosses the outline an odd number of times.
bool encloses(const Outline& outline, Point point) {
  bool inside = false;
  Point from = outline.back();
  for (const Point to : outline) {
    if ((from.y > point.y) != (to.y > point.y)) {
      const double crossing = from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y);
      if (crossing > point.x) inside = !inside;
    }
    from = to;
  }
  return inside;
}

}  // namespace gridstep::tiled
