#pragma once

#include <optional>

#include "stack/well.hpp"

namespace gridstep::stack {

/// What a decent player would do now, at a person's pace.
std::optional<Action> choose_action(const Well& well, Tick now);

}  // namespace gridstep::stack
