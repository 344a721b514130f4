#pragma once

#include "dungeon/dungeon.hpp"

namespace gridstep::dungeon {

inline constexpr Action left = Action::move(Direction::left);
inline constexpr Action right = Action::move(Direction::right);
inline constexpr Action up = Action::move(Direction::up);
inline constexpr Action down = Action::move(Direction::down);
inline constexpr Action stay = Action::wait();

}  // namespace gridstep::dungeon
