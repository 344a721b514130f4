#pragma once

#include <optional>

#include "blocks/player.hpp"

namespace gridstep::blocks {

/// The next key on the way to the best place for the falling shape. The bot keeps a quick
/// person's pace, so that gravity matters to it; between its presses there is nothing.
std::optional<Key> best_key(const Player& player, Tick now);

}  // namespace gridstep::blocks
