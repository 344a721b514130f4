#include "blocks/bag.hpp"

#include "gridstep/errors.hpp"

namespace gridstep::blocks {

Bag::Bag(std::string_view queue, const Random& random) : random_(random) {
  for (const char letter : queue) {
    const std::size_t shape = shape_letters.find(letter);
    if (shape == std::string_view::npos) {
      throw ConfigError("queue, letter " + std::to_string(coming_.size() + 1) +
                        " is not one of \"" + std::string(shape_letters) + "\"");
    }
    coming_.push_back(static_cast<Shape>(shape));
  }
  refill();
}

Shape Bag::take() {
  const Shape shape = next();
  coming_.pop_front();
  refill();
  return shape;
}

std::string Bag::preview(int count) const {
  std::string letters;
  for (std::size_t nth = 0; nth < static_cast<std::size_t>(count); ++nth) {
    letters += name_of(coming_.at(nth)).view();
  }
  return letters;
}

void Bag::refill() {
  std::array shapes{Shape::i, Shape::o, Shape::t, Shape::s, Shape::z, Shape::j, Shape::l};
  if (coming_.size() >= shapes.size()) return;
  random_.shuffle(shapes);
  coming_.insert(coming_.end(), shapes.begin(), shapes.end());
}

}  // namespace gridstep::blocks
