#pragma once

#include <any>
#include <string>
#include <vector>

#include "gridstep/game.hpp"

// A game's pack of levels, by their ids.
namespace gridstep::proto {

std::vector<std::string> level_ids(const About& about);
/// Throws `Invalid`, naming what there is to choose from.
std::any level_config(const GameType& game, const std::string& id);
/// Two configs of a game are the same if these are.
std::string config_text(const GameType& game, std::any config);

/// The order of levels and of their files: numbers count as numbers, so 9 comes before 10.
bool is_earlier_name(std::string_view a, std::string_view b);

}  // namespace gridstep::proto
