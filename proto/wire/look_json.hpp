#pragma once

#include "gridstep/look.hpp"
#include "proto/json/json.hpp"

namespace gridstep::proto {

/// A game's `look` in `/games`. What the game leaves unset is left out.
OrderedJson describe_look(const Look& look);

}  // namespace gridstep::proto
