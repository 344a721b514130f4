#include "proto/tiled/picture.hpp"

#include <algorithm>
#include <utility>

namespace gridstep::tiled {
namespace {

constexpr std::uint32_t flipped_horizontally = 0x8000'0000;
constexpr std::uint32_t flipped_vertically = 0x4000'0000;
constexpr std::uint32_t flipped_diagonally = 0x2000'0000;

Point natural_size_of(const TileUse& use, Point cell_size) {
  const Point size = use.tile->size;
  return {size.x >= 1 ? size.x : cell_size.x, size.y >= 1 ? size.y : cell_size.y};
}

}  // namespace

Picture Picture::in_cell(const TileUse& use, Point cell_size) {
  const Point natural = natural_size_of(use, cell_size);
  const Point size = use.tileset->fits_grid ? cell_size : natural;
  return {use, natural, {{0, cell_size.y - size.y}, {size.x, cell_size.y}}};
}

Picture Picture::as_object(const TileUse& use, Point size, Point cell_size) {
  const Point natural = natural_size_of(use, cell_size);
  if (size.x == 0) size.x = natural.x;
  if (size.y == 0) size.y = natural.y;
  const Point corner{-use.tileset->anchor.x * size.x, -use.tileset->anchor.y * size.y};
  return {use, natural, {corner, corner + size}};
}

Picture::Picture(const TileUse& use, Point natural_size, Box box)
    : use_(use), natural_size_(natural_size), size_(box.max - box.min), centre_(box.centre()) {
  if ((use.flips & flipped_diagonally) != 0) {
    // Its sides change places, and its bottom left corner stays.
    const double shift = (size_.y - size_.x) / 2;
    centre_ = centre_ + Point{shift, shift};
  }
  Point scale{size_.x / natural_size.x, size_.y / natural_size.y};
  if (use.tileset->keeps_aspect) {
    scale.x = scale.y = std::min(scale.x, scale.y);
    size_ = {natural_size.x * scale.x, natural_size.y * scale.y};
  }
  centre_ = centre_ + Point{use.tileset->offset.x * scale.x, use.tileset->offset.y * scale.y};
}

Outline Picture::outline() const {
  return drawn(rectangle({}, natural_size_));
}

std::vector<Outline> Picture::shapes() const {
  std::vector<Outline> shapes = use_.tile->shapes;
  for (Outline& shape : shapes) shape = drawn(std::move(shape));
  return shapes;
}

Outline Picture::drawn(Outline outline) const {
  for (Point& point : outline) {
    point = {point.x * size_.x / natural_size_.x - size_.x / 2,
             point.y * size_.y / natural_size_.y - size_.y / 2};
    if ((use_.flips & flipped_diagonally) != 0) std::swap(point.x, point.y);
    if ((use_.flips & flipped_horizontally) != 0) point.x = -point.x;
    if ((use_.flips & flipped_vertically) != 0) point.y = -point.y;
    point = point + centre_;
  }
  return outline;
}

}  // namespace gridstep::tiled
