#pragma once

#include <optional>

#include "stack/well.hpp"

namespace gridstep::stack {

/// What a decent player would do now, at the pace of a quick hand.
std::optional<Action> choose_action(const Well& well, Tick now);

}  // namespace gridstep::stack
