#pragma once

#include <any>

#include "gridstep/game.hpp"
#include "proto/json/json.hpp"

// All that follows from a game's one list of its fields.
namespace gridstep::proto {

/// The defaults, with what `config` gives. A field that the game doesn't have is a mistake.
std::any read_config(const GameType& game, const Field& config);
/// Unknown fields are ignored.
std::any read_action(const GameType& game, const Field& action);

/// Every value, defaults too.
OrderedJson write_config(const GameType& game, std::any config);
/// The dotted names of those that clients aren't told.
std::vector<std::string> secret_fields(const GameType& game, std::any config);
void erase_fields(OrderedJson& config, const std::vector<std::string>& names);
std::string action_text(const GameType& game, std::any action);

/// Each field with its type, default and limits.
OrderedJson describe_config(const GameType& game);
/// Each kind of action with its fields.
OrderedJson describe_actions(const GameType& game);

}  // namespace gridstep::proto
