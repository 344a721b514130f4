#pragma once

#include "core/playtest/scenario.hpp"

namespace gridstep::proto {

/// The scenario for another version of its game, whose config and actions may be of other types.
/// Config fields keep their values, and new ones get their defaults. Throws `Invalid` if an action
/// doesn't fit, or if a field that was set is gone.
Scenario moved_to(const GameType& rules, Scenario scenario);

}  // namespace gridstep::proto
