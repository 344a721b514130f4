#pragma once

#include <gridstep/game.hpp>

gridstep::GameType game();
