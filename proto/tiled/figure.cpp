#include "proto/tiled/figure.hpp"

#include "proto/tiled/error.hpp"

namespace gridstep::tiled {
namespace {

// A list of points in JSON, and `0,0 16,0 16,8` in XML.
Outline read_corners(Node points) {
  Outline corners;
  if (!points.is_text()) {
    for (const Node point : points.items()) {
      corners.push_back({point["x"].number(), point["y"].number()});
    }
    return corners;
  }
  for (const std::string_view point : split(points.text(), ' ')) {
    if (point.empty()) continue;
    const std::size_t comma = point.find(',');
    const std::optional<double> x = parse_number(point.substr(0, comma));
    const std::optional<double> y = parse_number(point.substr(comma + 1));
    if (comma == std::string_view::npos || !is_measure(x) || !is_measure(y)) {
      throw MapError(quote(point) + " is not a point of a polygon");
    }
    corners.push_back({*x, *y});
  }
  return corners;
}

}  // namespace

void Figure::overlay(Node object) {
  size = {object["width"].number(size.x), object["height"].number(size.y)};
  rotation = object["rotation"].number(rotation);
  round = round || object["ellipse"].flag();
  if (!object["polygon"] && !object["polyline"]) return;
  closed = !object["polyline"];
  corners = read_corners(object[closed ? "polygon" : "polyline"]);
}

Outline Figure::outline() const {
  if (!corners.empty()) return corners;
  return round ? ellipse(size) : rectangle({}, size);
}

Point position_of(Node node) {
  return {node["x"].number(), node["y"].number()};
}

}  // namespace gridstep::tiled
