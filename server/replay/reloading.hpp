#pragma once

#include "core/playtest/scenario.hpp"

// For `serve --watch`: a session's play, taken over to its game as that is now.
namespace gridstep::server {

/// Throws a `Refusal` if its config no longer fits.
Header reloaded_header(Header old, const GameType& game, const SessionLimits& limits);

/// It leaves out an input whose action the game no longer has, and whatever ended the old session.
/// A key that was kept down plays as often as it did, whatever has become of the durations.
Scenario reloaded_scenario(const Scenario& old, const Header& header);

}  // namespace gridstep::server
