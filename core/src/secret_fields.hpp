#pragma once

#include <any>
#include <functional>

#include "gridstep/simulation.hpp"

// What secrets mean for a game's config and actions.
namespace gridstep {

bool has_secret_field(const Header& header);
void change_ids(const GameType& game, std::any& action,
                const std::function<PieceId(PieceId)>& change);

}  // namespace gridstep
