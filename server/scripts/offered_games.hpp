#pragma once

#include <vector>

#include "gridstep/simulation.hpp"
#include "server/ports/store.hpp"

// The store keeps all that a server has offered, since sessions and devices outlast a deploy.
namespace gridstep::server {

/// For its script, its levels and its assets.
std::vector<Write> writes_to_keep(const GameType& game);

/// Whether its level has ever had its config. It may block, and throws a `StoreError`.
bool is_as_offered(Store& store, const Header& header);

/// Whether it could be that of a script or of assets.
bool is_digest(std::string_view text);

}  // namespace gridstep::server
